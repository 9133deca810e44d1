/**
 * What the replicas of a table agree on: the table's own state, who the members are, and who holds each part. Like the
 * table's state it is an immutable value that moves only by a pure function, here over {@link
 * dev.pando.replicated.internal.state.Proposal}s.
 */
@NullMarked
package dev.pando.replicated.internal.state;

import org.jspecify.annotations.NullMarked;
