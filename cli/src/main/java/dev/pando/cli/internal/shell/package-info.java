/**
 * What {@code pando local} and {@code pando client} share: cutting text into statements, running them on a node in this
 * process or over HTTP, showing their progress, and the line editor.
 */
@NullMarked
package dev.pando.cli.internal.shell;

import org.jspecify.annotations.NullMarked;
