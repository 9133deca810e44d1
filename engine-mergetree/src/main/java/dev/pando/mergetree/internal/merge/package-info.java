/**
 * Choosing and running merges and mutations. The work is done first and committed afterwards, so a choice that another
 * change overtakes costs only the work; claims on parts merely keep one node from doing it twice.
 */
@NullMarked
package dev.pando.mergetree.internal.merge;

import org.jspecify.annotations.NullMarked;
