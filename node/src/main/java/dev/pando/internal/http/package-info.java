/**
 * HTTP on Jetty: the one port that clients and peers share, and the production binding of the transport seam.
 *
 * <p>Handlers block, each on a daemon thread of the listener, and see no Jetty type. A reply that was cut short never
 * looks whole to its reader. No Jetty class is loaded until a node listens or calls a peer.
 */
@NullMarked
package dev.pando.internal.http;

import org.jspecify.annotations.NullMarked;
