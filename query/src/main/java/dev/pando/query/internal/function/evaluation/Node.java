package dev.pando.query.internal.function.evaluation;

import dev.pando.core.column.Column;
import java.util.function.Function;

/**
 * One distinct subexpression.
 *
 * @param slot where a frame keeps its column
 * @param canFail whether it, or any node below it, can fail
 */
record Node(int slot, boolean canFail, Function<Frame, Column> computation) {}
