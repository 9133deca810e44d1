package dev.pando.query.internal.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.query.internal.value.json.JsonStrings;
import java.util.Arrays;
import java.util.List;

/** Finds a key among some names without making a String of it. A key in another case matches if no name is exact. */
final class KeyIndex {
    static final int UNKNOWN = -1;

    private final byte[][] names;

    /** An open hash table of positions, plus one. */
    private final int[] slots;

    /** Each name as it usually stands before its value. */
    private final byte[][] usualKeys;

    private int last = -1;

    KeyIndex(List<String> names) {
        this.names = names.stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
        JsonStrings strings = new JsonStrings(false, false);
        this.usualKeys = names.stream()
                .map(name -> {
                    ByteWriter key = new ByteWriter();
                    strings.write(name, key);
                    key.writeByte(':');
                    return key.toByteArray();
                })
                .toArray(byte[][]::new);
        this.slots = new int[4 * Integer.highestOneBit(names.size() + 1)];
        for (int position = 0; position < names.size(); position++) {
            int slot = slotOf(this.names[position], 0, this.names[position].length);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = position + 1;
        }
    }

    /** Passes over the next key if it is the name after the last one found, as it nearly always is. */
    int acceptNext(JsonScanner json) {
        int next = last + 1 < names.length ? last + 1 : 0;
        if (next == names.length || !json.acceptExactly(usualKeys[next])) {
            return UNKNOWN;
        }
        last = next;
        return next;
    }

    int find(byte[] key, int from, int to) {
        int found = lookUp(key, from, to);
        last = found == UNKNOWN ? last : found;
        return found;
    }

    String nameOf(int position) {
        return new String(names[position], UTF_8);
    }

    boolean isExact(int position, byte[] key, int from, int to) {
        return Arrays.equals(names[position], 0, names[position].length, key, from, to);
    }

    private int lookUp(byte[] key, int from, int to) {
        int similar = UNKNOWN;
        for (int slot = slotOf(key, from, to); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int position = slots[slot] - 1;
            if (isExact(position, key, from, to)) {
                return position;
            }
            similar = isSimilar(names[position], key, from, to) ? position : similar;
        }
        return similar;
    }

    private static boolean isSimilar(byte[] name, byte[] key, int from, int to) {
        boolean matches = name.length == to - from;
        for (int i = 0; matches && i < name.length; i++) {
            matches = lowerCase(name[i]) == lowerCase(key[from + i]);
        }
        return matches;
    }

    private int slotOf(byte[] key, int from, int to) {
        int hash = 0;
        for (int at = from; at < to; at++) {
            hash = 31 * hash + lowerCase(key[at]);
        }
        return (hash ^ (hash >>> 16)) & (slots.length - 1);
    }

    private static int lowerCase(byte letter) {
        return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter;
    }
}
