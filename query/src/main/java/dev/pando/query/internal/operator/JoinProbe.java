package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.internal.expression.ExpressionCompiler;
import org.jspecify.annotations.Nullable;

/** The rows that one left block gives in a join, in the left rows' order and in blocks of a bounded size. */
final class JoinProbe implements BlockReader {
    private static final int LEAST_PAIRS = 1024;

    private final HashJoin join;
    private final HashJoin.Built right;
    private final MatchRules rules;
    private final Block left;

    /** For each left row, the next right row to try. */
    private final int[] cursors;

    /** For each left row, the next one whose key the right side has. */
    private final int[] nextWithCandidate;

    /** The first left row that may have candidates left. */
    private int probed;

    /** The first left row that is not yet known to be matched or unmatched. */
    private int decided;

    private final int[] candidateLefts;
    private final int[] candidateRights;
    private final int[] resultLefts;
    private final int[] resultRights;
    private int resultCount;

    JoinProbe(HashJoin join, HashJoin.Built right, MatchRules rules, Block left) {
        this.join = join;
        this.right = right;
        this.rules = rules;
        this.left = left;
        this.cursors = right.index().firstRows(join.left().keys().evaluate(left));
        this.nextWithCandidate = linkRowsWithCandidates(cursors);
        int capacity = Math.max(LEAST_PAIRS, left.rowCount());
        this.candidateLefts = new int[capacity];
        this.candidateRights = new int[capacity];
        this.resultLefts = new int[rules.keepsUnmatchedLeft() ? capacity + left.rowCount() : capacity];
        this.resultRights = new int[resultLefts.length];
    }

    private static int[] linkRowsWithCandidates(int[] cursors) {
        int[] links = new int[cursors.length];
        for (int row = cursors.length - 1, next = cursors.length; row >= 0; row--) {
            links[row] = next;
            next = row + ((next - row) & (cursors[row] >> 31));
        }
        return links;
    }

    @Override
    public @Nullable Block next() {
        if (probed == left.rowCount()) {
            return null;
        }
        join.workspace().context().checkNotCancelled();
        resultCount = 0;
        int count = applyResidual(findCandidates());
        for (int i = 0; i < count; i++) {
            match(candidateLefts[i], candidateRights[i]);
        }
        passUnmatched(probed);
        return Blocks.beside(
                join.layout().leftOutput.apply(left).take(resultLefts, resultCount),
                right.output().take(resultRights, resultCount));
    }

    private int findCandidates() {
        boolean firstIsEnough = rules.oncePerLeft() && join.residual() == null;
        int count = 0;
        while (probed < cursors.length && count < candidateLefts.length) {
            int row = cursors[probed];
            if (row == JoinIndex.NO_ROW) {
                probed = nextWithCandidate[probed];
            } else {
                candidateLefts[count] = probed;
                candidateRights[count++] = row;
                cursors[probed] =
                        firstIsEnough ? JoinIndex.NO_ROW : right.index().nextRow(row);
            }
        }
        return count;
    }

    private int applyResidual(int count) {
        ExpressionCompiler.RowFilter residual = join.residual();
        if (residual == null || count == 0) {
            return count;
        }
        Block pairs = Blocks.beside(
                join.layout().leftCondition.apply(left).take(candidateLefts, count),
                right.condition().take(candidateRights, count));
        int[] selected = new int[count];
        int passed = residual.select(pairs, selected);
        for (int i = 0; i < passed; i++) {
            candidateLefts[i] = candidateLefts[selected[i]];
            candidateRights[i] = candidateRights[selected[i]];
        }
        return passed;
    }

    private void match(int leftRow, int rightRow) {
        if (rules.oncePerLeft() && leftRow < decided) {
            return;
        }
        passUnmatched(leftRow);
        decided = leftRow + 1;
        if (rules.keepsPairs() && !(rules.oncePerRight() && right.index().isMatched(rightRow))) {
            emit(leftRow, rightRow);
        }
        if (rules.tracksRight()) {
            right.index().markMatched(rightRow);
        }
    }

    /** Settles the undecided left rows before {@code end}, none of which has a match. */
    private void passUnmatched(int end) {
        for (; decided < end && rules.keepsUnmatchedLeft(); decided++) {
            emit(decided, right.defaultRow());
        }
    }

    private void emit(int leftRow, int rightRow) {
        resultLefts[resultCount] = leftRow;
        resultRights[resultCount++] = rightRow;
    }
}
