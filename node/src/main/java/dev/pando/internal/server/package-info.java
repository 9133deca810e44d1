/** ClickHouse's HTTP interface to a node: SQL in, formatted rows out. Requests are served on many threads at once. */
@NullMarked
package dev.pando.internal.server;

import org.jspecify.annotations.NullMarked;
