/** What the kit's pages share. */
@NullMarked
package dev.pando.testkit.internal.html;

import org.jspecify.annotations.NullMarked;
