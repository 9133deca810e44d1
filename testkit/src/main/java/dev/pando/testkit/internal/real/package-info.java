/** The world of real threads, files, sockets and ZooKeeper, whose faults are wrappers around the production seams. */
@NullMarked
package dev.pando.testkit.internal.real;

import org.jspecify.annotations.NullMarked;
