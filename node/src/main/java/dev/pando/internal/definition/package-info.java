/** From the syntax of CREATE and ALTER to table definitions, and back again for SHOW CREATE. Nothing here has state. */
@NullMarked
package dev.pando.internal.definition;

import org.jspecify.annotations.NullMarked;
