package dev.pando.systemtests.torture;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The batches that clients have sent, against which answers are judged. Any thread may use it. */
final class Ledger {
    /** The columns of an answer, for a table of {@code batch} and {@code item}. */
    static final String SUMMARY = "batch, count(), sum(item)";

    /** Those that were acknowledged, or that a consistent read has shown. No later one may lack them. */
    private final BitSet promised = new BitSet();

    private int sent;

    /** Returns a batch's rows, as VALUES. */
    static String rowsOf(int batch) {
        return IntStream.rangeClosed(1, sizeOf(batch))
                .mapToObj(item -> "(%d, %d)".formatted(batch, item))
                .collect(Collectors.joining(", "));
    }

    synchronized int newBatch() {
        return sent++;
    }

    synchronized void acknowledge(int batch) {
        promised.set(batch);
    }

    synchronized BitSet promised() {
        return (BitSet) promised.clone();
    }

    /** Checks that an answer has only batches that were sent, each whole and once, and returns them. */
    synchronized BitSet checkWhole(List<String> answer, Host node) {
        BitSet found = new BitSet();
        for (String line : answer) {
            int batch = Integer.parseInt(line.substring(0, line.indexOf('\t')));
            int size = sizeOf(batch);
            if (batch >= sent || !line.equals(batch + "\t" + size + "\t" + size * (size + 1) / 2)) {
                throw new AssertionError(
                        "%s has a batch that is doubled, torn or was never sent: '%s' should have %d rows"
                                .formatted(node, line, size));
            }
            found.set(batch);
        }
        return found;
    }

    /** Checks an answer that must have all that was {@link #promised} before its query was sent. */
    synchronized void checkComplete(BitSet expected, List<String> answer, Host node, String complaint) {
        BitSet found = checkWhole(answer, node);
        BitSet missing = (BitSet) expected.clone();
        missing.andNot(found);
        if (!missing.isEmpty()) {
            throw new AssertionError("%s: %s lacks the batches %s".formatted(complaint, node, missing));
        }
        promised.or(found);
    }

    private static int sizeOf(int batch) {
        return 1 + batch % 7;
    }
}
