/** Pando's figures as Micrometer's meters. The application brings Micrometer. */
@NullMarked
package dev.pando.micrometer;

import org.jspecify.annotations.NullMarked;
