package dev.pando.query.internal.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.query.internal.value.Digits;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Finds the parts of a URL as ClickHouse does, which is leniently. A part is a {@linkplain Texts#range range}. */
final class UrlParts {
    private static final String NOT_IN_HOSTS = " \t<>%{}|\\^~[];=&";
    private static final int LONGEST_SCHEME = 16;

    /** The labels under a country's domain at which names are not registered, as in example.co.uk. */
    private static final List<byte[]> PUBLIC_LABELS = Stream.of(
                    "com", "net", "org", "co", "gov", "edu", "mil", "ac", "biz", "info", "ne", "or", "go", "gob")
            .map(label -> label.getBytes(UTF_8))
            .toList();

    private static final byte[] WWW = "www.".getBytes(UTF_8);

    private UrlParts() {}

    /** Returns the position of the first of some characters, or {@code to}. */
    static int find(byte[] text, int from, int to, String characters) {
        int position = from;
        while (position < to && characters.indexOf(text[position]) < 0) {
            position++;
        }
        return position;
    }

    private static int findLast(byte[] text, int from, int to, char character) {
        int position = to - 1;
        while (position >= from && text[position] != character) {
            position--;
        }
        return position;
    }

    private static int endOfScheme(byte[] text, int from, int to) {
        int position = from;
        while (position < to
                && text[position] > 0
                && (Character.isLetterOrDigit(text[position]) || "+-.".indexOf(text[position]) >= 0)) {
            position++;
        }
        return position;
    }

    private static boolean hasTwoSlashes(byte[] text, int at, int to) {
        return at + 1 < to && text[at] == '/' && text[at + 1] == '/';
    }

    /** Returns where the user or the host starts. */
    static int authority(byte[] text, int from, int to) {
        if (hasTwoSlashes(text, from, to)) {
            return from + 2;
        }
        int end = endOfScheme(text, from, Math.min(to, from + LONGEST_SCHEME));
        return end > from && hasTwoSlashes(text, end + 1, to) && text[end] == ':' ? end + 3 : from;
    }

    static long protocol(byte[] text, int from, int to) {
        int end = endOfScheme(text, from, to);
        return Texts.range(
                from, end > from && to - end >= 4 && text[end] == ':' && Character.isLetter(text[from]) ? end : from);
    }

    static long networkLocation(byte[] text, int from, int to) {
        int start = authority(text, from, to);
        return Texts.range(start, find(text, start, to, "/?#"));
    }

    /** A host has a dot inside it. Only a {@code strict} reading steps over a password. */
    static long host(byte[] text, int from, int to, boolean strict) {
        int first = authority(text, from, to);
        int start = strict ? findLast(text, first, find(text, first, to, "/?#"), '@') + 1 : first;
        if (strict && start < to && text[start] == '[') {
            int close = find(text, start, to, "]");
            return Texts.range(start + 1, close < to ? close : start + 1);
        }
        int end = find(text, start, to, ":/?#");
        int dot = findLast(text, start, end, '.');
        boolean isValid = dot >= start && dot < end - 1 && find(text, start, end, NOT_IN_HOSTS) == end;
        return isValid ? Texts.range(findLast(text, start, end, '@') + 1, end) : Texts.range(from, from);
    }

    static long withoutWww(byte[] text, long host) {
        return hasWww(text, Texts.start(host), Texts.end(host))
                ? Texts.range(Texts.start(host) + WWW.length, Texts.end(host))
                : host;
    }

    static long www(byte[] text, int from, int to) {
        int first = authority(text, from, to);
        int end = find(text, first, to, ":/?#");
        int start = findLast(text, first, end, '@') + 1;
        return Texts.range(start, hasWww(text, start, end - 1) ? start + WWW.length : start);
    }

    private static boolean hasWww(byte[] text, int from, int to) {
        return to - from >= WWW.length && Arrays.equals(text, from, from + WWW.length, WWW, 0, WWW.length);
    }

    static long topLevelDomain(byte[] text, long host) {
        int start = findLast(text, Texts.start(host), Texts.end(host), '.') + 1;
        return Texts.range(
                start > Texts.start(host) && !Digits.isDigit(text[start]) ? start : Texts.end(host), Texts.end(host));
    }

    /** Returns the host from its first significant label on. */
    static long registeredDomain(byte[] text, long host) {
        int from = Texts.start(host);
        int last = findLast(text, from, Texts.end(host), '.');
        if (last < from) {
            return host;
        }
        int start = findLast(text, from, last, '.') + 1;
        boolean isPublic = false;
        for (int i = 0; i < PUBLIC_LABELS.size() && Texts.end(host) - last == 3; i++) {
            isPublic |= Arrays.equals(text, start, last, PUBLIC_LABELS.get(i), 0, PUBLIC_LABELS.get(i).length);
        }
        return Texts.range(
                isPublic && start > from ? findLast(text, from, start - 1, '.') + 1 : start, Texts.end(host));
    }

    static long firstLabel(byte[] text, long host) {
        return Texts.range(Texts.start(host), find(text, Texts.start(host), Texts.end(host), "."));
    }

    /** Returns the path and all that follows it. */
    static long fullPath(byte[] text, int from, int to) {
        int slash = find(text, from, to, "/");
        return Texts.range(hasTwoSlashes(text, slash, to) ? find(text, slash + 2, to, "/") : slash, to);
    }

    static long path(byte[] text, int from, int to) {
        int start = Texts.start(fullPath(text, from, to));
        return Texts.range(start, find(text, start, to, "?#"));
    }

    /** Returns the query with its question mark. */
    static long query(byte[] text, int from, int to) {
        int start = find(text, from, to, "?");
        return Texts.range(start, find(text, start, to, "#"));
    }

    /** Returns {@code name=value} for the first parameter of a name. */
    static long parameter(byte[] text, int from, int to, byte[] name) {
        for (int start = find(text, from, to, "?#") + 1;
                start + name.length < to;
                start = find(text, start, to, "?#&") + 1) {
            if (text[start + name.length] == '='
                    && Arrays.equals(text, start, start + name.length, name, 0, name.length)) {
                return Texts.range(start, find(text, start + name.length, to, "&#"));
            }
        }
        return Texts.range(to, to);
    }
}
