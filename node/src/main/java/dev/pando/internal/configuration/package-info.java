/**
 * A node's settings, and the reader of ClickHouse-style configuration files.
 *
 * <p>XML and YAML are parsed into one tree of {@code Element}s, whose values stay text until a key gives them a type.
 * Every value enters through {@link dev.pando.internal.configuration.SettingsBuilder}, which checks it, so {@link
 * dev.pando.internal.configuration.NodeSettings} are always valid; they are immutable. Jackson is loaded only when a
 * file is read.
 */
@NullMarked
package dev.pando.internal.configuration;

import org.jspecify.annotations.NullMarked;
