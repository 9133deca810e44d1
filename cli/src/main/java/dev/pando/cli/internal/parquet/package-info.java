/**
 * Parquet, on Apache's parquet-java. It is a part of the command and not of the library, because it brings 19 MB of
 * jars, and classes that stand in for Hadoop's.
 */
@NullMarked
package dev.pando.cli.internal.parquet;

import org.jspecify.annotations.NullMarked;
