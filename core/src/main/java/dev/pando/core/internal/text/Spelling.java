package dev.pando.core.internal.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
    private static final int LONGEST_NAME = 128;

    private Spelling() {}

    /** Returns the known name that takes the fewest edits to reach, whatever its case, if a third of the letters is enough. */
    static Optional<String> nearest(String name, Collection<String> known) {
        if (name.length() > LONGEST_NAME) {
            return Optional.empty();
        }
        String wanted = name.toLowerCase(Locale.ROOT);
        int mostEdits = Math.max(1, wanted.length() / 3);
        ToIntFunction<String> distance = candidate -> edits(wanted, candidate.toLowerCase(Locale.ROOT));
        return known.stream()
                .filter(candidate -> Math.abs(candidate.length() - wanted.length()) <= mostEdits
                        && distance.applyAsInt(candidate) <= mostEdits)
                .min(Comparator.comparingInt(distance).thenComparing(Comparator.naturalOrder()));
    }

    /** Returns the end of an error message, which is empty if no name is near. */
    public static String suggestion(String name, Collection<String> known) {
        return nearest(name, known).map(". Did you mean %s?"::formatted).orElse("");
    }

    /** Counts insertions, deletions, replacements and swaps of neighbours. */
    private static int edits(String from, String to) {
        int[][] edits = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replacing = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replacing, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[from.length()][to.length()];
    }
}
