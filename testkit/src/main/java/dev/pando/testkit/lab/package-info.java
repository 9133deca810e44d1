/** Compares ways to store one file of data: layouts, codecs, sort keys and granule sizes. */
@NullMarked
package dev.pando.testkit.lab;

import org.jspecify.annotations.NullMarked;
