package dev.pando.query.internal.function.text;

/** Some ASCII characters, as a table. */
final class ByteSet {
    private final boolean[] members = new boolean[256];

    ByteSet(String characters) {
        characters.chars().forEach(character -> members[character] = true);
    }

    boolean contains(byte value) {
        return members[value & 0xFF];
    }

    /** Returns the position of the first member, or {@code to}. */
    int find(byte[] text, int from, int to) {
        int position = from;
        while (position < to && !members[text[position] & 0xFF]) {
            position++;
        }
        return position;
    }
}
