/** Tables and their parts, as every engine presents them to an application. Any thread may use them. */
@NullMarked
package dev.pando.core.table;

import org.jspecify.annotations.NullMarked;
