/**
 * Skip indexes: what each kind keeps about a run of granules, and the bytes of those summaries.
 *
 * <p>A summary may claim values that its rows lack, but never lacks one that they have. One that would pass its limit
 * is written as no bytes, and then says nothing. Indexes and kinds may be shared between threads; a summarizer belongs
 * to one.
 */
@NullMarked
package dev.pando.mergetree.internal.skip;

import org.jspecify.annotations.NullMarked;
