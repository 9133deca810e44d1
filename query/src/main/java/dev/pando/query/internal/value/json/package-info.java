/** Writes values as JSON, for the formats and for {@code toJSONString}. */
@NullMarked
package dev.pando.query.internal.value.json;

import org.jspecify.annotations.NullMarked;
