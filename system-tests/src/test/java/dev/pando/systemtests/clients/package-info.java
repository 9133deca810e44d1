/** Programs that were written for ClickHouse, against Pando. */
@NullMarked
package dev.pando.systemtests.clients;

import org.jspecify.annotations.NullMarked;
