/** The durable, ordered record of a table's history on one node. It knows nothing of what the records mean. */
@NullMarked
package dev.pando.mergetree.internal.journal;

import org.jspecify.annotations.NullMarked;
