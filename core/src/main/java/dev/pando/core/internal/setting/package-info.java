/** Named options of queries and tables. Each is declared once, beside the code that honours it. */
@NullMarked
package dev.pando.core.internal.setting;

import org.jspecify.annotations.NullMarked;
