/**
 * Pando's entry point. {@link dev.pando.Pando} is an embedded node, opened on a directory or from a {@link
 * dev.pando.Configuration}. Every failure is a {@link dev.pando.core.PandoException}.
 */
@NullMarked
package dev.pando;

import org.jspecify.annotations.NullMarked;
