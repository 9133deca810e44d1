package dev.pando.internal.file;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Disk;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the files that a path with {@code *}, {@code **}, {@code ?}, <code>{a,b}</code> or <code>{1..9}</code> names. */
public final class Glob {
    private static final int MOST_ALTERNATIVES = 100_000;
    private static final int LONGEST_PATTERN = 4096;
    private static final int DEEPEST = 32;
    private static final Pattern BRACES = Pattern.compile("\\{([^{}]*)}");
    private static final Pattern RANGE = Pattern.compile("([0-9]{1,9})\\.\\.([0-9]{1,9})");

    private final Disk disk;
    private final Runnable checkNotCancelled;
    private final SortedSet<Path> found = new TreeSet<>();
    private final Set<List<?>> visited = new HashSet<>();

    private Glob(Disk disk, Runnable checkNotCancelled) {
        this.disk = disk;
        this.checkNotCancelled = checkNotCancelled;
    }

    /**
     * Returns the files in the order of their names. A name that is spelled out must exist, unless a range made it.
     *
     * @param locate resolves a path, and refuses one that is out of bounds
     */
    public static List<DataSource> find(
            String pattern, String compression, Function<String, Path> locate, Disk disk, Runnable checkNotCancelled) {
        return new Glob(disk, checkNotCancelled)
                .paths(pattern, locate).stream()
                        .<DataSource>map(path -> new DataSource.InFile(
                                disk, path, Compression.of(compression, String.valueOf(path.getFileName()))))
                        .toList();
    }

    private List<Path> paths(String pattern, Function<String, Path> locate) {
        if (pattern.length() > LONGEST_PATTERN) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "A path may have at most %d characters".formatted(LONGEST_PATTERN));
        }
        Path literal = locate.apply(pattern);
        if (disk.exists(literal) && !disk.isDirectory(literal)) {
            return List.of(literal);
        }

        for (String alternative : expandBraces(pattern)) {
            Path path = locate.apply(alternative);
            if (hasWildcard(alternative) || RANGE.matcher(pattern).find()) {
                walk(requireNonNull(path.getRoot()), path, 0, 0);
            } else if (disk.isDirectory(path)) {
                throw new PandoException(
                        ErrorCode.CANNOT_OPEN_FILE, "%s is a directory; add /* to read its files".formatted(path));
            } else if (disk.exists(path)) {
                found.add(path);
            } else {
                throw new PandoException(ErrorCode.FILE_DOESNT_EXIST, "File %s does not exist".formatted(path));
            }
        }
        return List.copyOf(found);
    }

    private static List<String> expandBraces(String pattern) {
        List<String> starts = List.of("");
        Matcher braces = BRACES.matcher(pattern);
        int end = 0;
        for (; braces.find(); end = braces.end()) {
            String between = pattern.substring(end, braces.start());
            List<String> choices =
                    choicesOf(braces.group(1)).limit(MOST_ALTERNATIVES + 1L).toList();
            if ((long) starts.size() * choices.size() > MOST_ALTERNATIVES) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "The braces of a path may make at most %d names".formatted(MOST_ALTERNATIVES));
            }
            starts = starts.stream()
                    .flatMap(start -> choices.stream().map(choice -> start + between + choice))
                    .toList();
        }
        String rest = pattern.substring(end);
        return starts.stream().map(start -> start + rest).toList();
    }

    private static Stream<String> choicesOf(String inside) {
        Matcher range = RANGE.matcher(inside);
        if (!range.matches()) {
            return Arrays.stream(inside.split(",", -1));
        }
        int first = Integer.parseInt(range.group(1));
        int last = Integer.parseInt(range.group(2));
        String lowest = range.group(first <= last ? 1 : 2);
        String form = lowest.startsWith("0") ? "%0" + lowest.length() + "d" : "%d";
        return IntStream.rangeClosed(Math.min(first, last), Math.max(first, last))
                .mapToObj(number -> String.format(Locale.ROOT, form, number));
    }

    private static boolean hasWildcard(String text) {
        return text.contains("*") || text.contains("?");
    }

    /** Matches the names of {@code pattern} from {@code index} on, below {@code at}. */
    private void walk(Path at, Path pattern, int index, int depth) {
        checkNotCancelled.run();
        if (index == pattern.getNameCount()) {
            if (disk.exists(at) && !disk.isDirectory(at)) {
                found.add(at);
            }
            return;
        }
        String name = pattern.getName(index).toString();
        if (!hasWildcard(name)) {
            walk(at.resolve(name), pattern, index + 1, depth);
            return;
        }
        if (!disk.isDirectory(at) || !visited.add(List.of(at, pattern, index))) {
            return;
        }
        if (depth > DEEPEST) {
            throw new PandoException(
                    ErrorCode.TOO_DEEP_RECURSION,
                    "** goes more than %d directories deep at %s; do links form a circle?".formatted(DEEPEST, at));
        }
        boolean isAnyDepth = name.equals("**");
        if (isAnyDepth && index + 1 < pattern.getNameCount()) {
            walk(at, pattern, index + 1, depth);
        }
        for (String child : disk.list(at)) {
            if (isAnyDepth && disk.isDirectory(at.resolve(child))) {
                walk(at.resolve(child), pattern, index, depth + 1);
            } else if (matches(name, child)) {
                walk(at.resolve(child), pattern, index + 1, depth);
            }
        }
    }

    /** Only the latest star is ever tried again, so no pattern takes long. */
    private static boolean matches(String pattern, String name) {
        int at = 0;
        int star = -1;
        int starMatchEnd = 0;
        for (int position = 0; position < name.length(); ) {
            if (at < pattern.length() && pattern.charAt(at) == '*') {
                star = at++;
                starMatchEnd = position;
            } else if (at < pattern.length()
                    && (pattern.charAt(at) == '?' || pattern.charAt(at) == name.charAt(position))) {
                at++;
                position++;
            } else if (star >= 0) {
                at = star + 1;
                position = ++starMatchEnd;
            } else {
                return false;
            }
        }
        return pattern.substring(at).chars().allMatch(rest -> rest == '*');
    }
}
