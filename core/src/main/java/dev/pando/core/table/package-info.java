/** Tables and their parts, as every engine presents them to an application. */
@NullMarked
package dev.pando.core.table;

import org.jspecify.annotations.NullMarked;
