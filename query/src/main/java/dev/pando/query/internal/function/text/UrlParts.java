package dev.pando.query.internal.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.query.internal.value.Digits;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Finds the parts of a URL as ClickHouse does, which is leniently. A part is a {@linkplain Texts#range range}. */
final class UrlParts {
    static final ByteSet END_OF_SEGMENT = new ByteSet("/?#");
    static final ByteSet END_OF_NAME = new ByteSet("=&#?");

    private static final ByteSet END_OF_HOST = new ByteSet(":/?#");
    private static final ByteSet END_OF_PARAMETER = new ByteSet("?#&");
    private static final ByteSet NOT_IN_HOSTS = new ByteSet(":/?#@ \t<>%{}|\\^~[];=&");
    private static final ByteSet IN_SCHEMES =
            new ByteSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
    private static final int LONGEST_SCHEME = 16;

    /** The labels under a country's domain at which names are not registered, as in example.co.uk. */
    private static final List<byte[]> PUBLIC_LABELS = Stream.of(
                    "com", "net", "org", "co", "gov", "edu", "mil", "ac", "biz", "info", "ne", "or", "go", "gob")
            .map(label -> label.getBytes(UTF_8))
            .toList();

    private static final byte[] WWW = "www.".getBytes(UTF_8);

    private UrlParts() {}

    private static int findLast(byte[] text, int from, int to, char character) {
        int position = to - 1;
        while (position >= from && text[position] != character) {
            position--;
        }
        return position;
    }

    private static int endOfScheme(byte[] text, int from, int to) {
        int position = from;
        while (position < to && IN_SCHEMES.contains(text[position])) {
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
        return Texts.range(start, END_OF_SEGMENT.find(text, start, to));
    }

    /** A host has a dot inside it. Only a {@code strict} reading steps over a password. */
    static long host(byte[] text, int from, int to, boolean strict) {
        int first = authority(text, from, to);
        int start = strict ? findLast(text, first, END_OF_SEGMENT.find(text, first, to), '@') + 1 : first;
        if (strict && start < to && text[start] == '[') {
            int close = ByteSearch.skipTo(text, start, to, ']');
            return Texts.range(start + 1, close < to ? close : start + 1);
        }
        int afterUser = start;
        int end = NOT_IN_HOSTS.find(text, start, to);
        while (end < to && text[end] == '@') {
            afterUser = end + 1;
            end = NOT_IN_HOSTS.find(text, afterUser, to);
        }
        boolean isValid = (end == to || END_OF_HOST.contains(text[end]))
                && ByteSearch.skipTo(text, start, end, '.') < end
                && text[end - 1] != '.';
        return isValid ? Texts.range(afterUser, end) : Texts.range(from, from);
    }

    static long withoutWww(byte[] text, long host) {
        return hasWww(text, Texts.start(host), Texts.end(host))
                ? Texts.range(Texts.start(host) + WWW.length, Texts.end(host))
                : host;
    }

    static long www(byte[] text, int from, int to) {
        int first = authority(text, from, to);
        int end = END_OF_HOST.find(text, first, to);
        int start = findLast(text, first, end, '@') + 1;
        return Texts.range(start, hasWww(text, start, end - 1) ? start + WWW.length : start);
    }

    private static boolean hasWww(byte[] text, int from, int to) {
        return to - from >= WWW.length && ByteSearch.liesAt(text, from, WWW, 0, WWW.length);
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
        return Texts.range(Texts.start(host), ByteSearch.skipTo(text, Texts.start(host), Texts.end(host), '.'));
    }

    /** Returns the path and all that follows it. */
    static long fullPath(byte[] text, int from, int to) {
        int slash = ByteSearch.skipTo(text, from, to, '/');
        return Texts.range(hasTwoSlashes(text, slash, to) ? ByteSearch.skipTo(text, slash + 2, to, '/') : slash, to);
    }

    static long path(byte[] text, int from, int to) {
        int start = Texts.start(fullPath(text, from, to));
        return Texts.range(start, ByteSearch.skipTo(text, start, to, '?', '#'));
    }

    /** Returns the query with its question mark. */
    static long query(byte[] text, int from, int to) {
        int start = ByteSearch.skipTo(text, from, to, '?');
        return Texts.range(start, ByteSearch.skipTo(text, start, to, '#'));
    }

    /** Returns {@code name=value} for the first parameter of a name. */
    static long parameter(byte[] text, int from, int to, byte[] name) {
        for (int start = ByteSearch.skipTo(text, from, to, '?', '#') + 1;
                start + name.length < to;
                start = END_OF_PARAMETER.find(text, start, to) + 1) {
            if (text[start + name.length] == '=' && ByteSearch.liesAt(text, start, name, 0, name.length)) {
                return Texts.range(start, ByteSearch.skipTo(text, start + name.length, to, '&', '#'));
            }
        }
        return Texts.range(to, to);
    }
}
