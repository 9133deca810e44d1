package dev.pando.query.internal.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.function.regex.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Converts strings to lower or upper case. */
final class LetterCase {
    static final LetterCase LOWER = new LetterCase('A', text -> text.toLowerCase(Locale.ROOT));
    static final LetterCase UPPER = new LetterCase('a', text -> text.toUpperCase(Locale.ROOT));

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final int END_OF_TWO_BYTES = 0x800;

    /** The first of the 26 ASCII letters that change. */
    private final char first;

    private final UnaryOperator<String> convert;

    /** What each code point of two bytes becomes, or 0 unless that is always one code point of two bytes. */
    private final char[] twoBytes = new char[END_OF_TWO_BYTES];

    private LetterCase(char first, UnaryOperator<String> convert) {
        this.first = first;
        this.convert = convert;
        for (char letter = 0x80; letter < END_OF_TWO_BYTES; letter++) {
            String converted = convert.apply(String.valueOf(letter));
            // A capital sigma has another small form at the end of a word.
            if (converted.length() == 1 && Utf8.length(converted.charAt(0)) == 2 && letter != 'Σ') {
                twoBytes[letter] = converted.charAt(0);
            }
        }
    }

    /** Converts the ASCII letters of a whole column, eight bytes at a time. */
    BytesColumn ofAscii(DataType type, BytesColumn column) {
        int size = column.offsets()[column.size()];
        byte[] bytes = Arrays.copyOf(column.bytes(), (size + 7) & ~7);
        long toFirst = (0x80 - first) * ONES;
        long pastLast = (0x80 - first - 26) * ONES;
        for (int position = 0; position < size; position += 8) {
            long word = (long) LONGS.get(bytes, position);
            long low = word & (0x7F * ONES);
            long letters = (low + toFirst) & ~((low + pastLast) | word) & (ONES << 7);
            LONGS.set(bytes, position, word ^ (letters >>> 2));
        }
        return new BytesColumn(type, bytes, column.offsets(), column.size());
    }

    /** Converts all letters. Only a row in which that cannot be done in place goes through a String. */
    BytesColumn ofUnicode(BytesColumn column) {
        BytesColumn converted = ofAscii(Types.STRING, column);
        byte[] bytes = converted.bytes();
        int[] offsets = column.offsets();
        int size = offsets[column.size()];
        BitSet hardRows = new BitSet();
        int row = 0;
        for (int position = ByteSearch.skipAscii(bytes, 0, size);
                position < size;
                position = ByteSearch.skipAscii(bytes, offsets[row + 1], size)) {
            while (offsets[row + 1] <= position) {
                row++;
            }
            if (!convertInPlace(bytes, position, offsets[row + 1])
                    && ByteSearch.countCodePoints(column.bytes(), offsets[row], offsets[row + 1])
                            < column.length(row)) {
                hardRows.set(row);
            }
        }
        if (hardRows.isEmpty()) {
            return converted;
        }
        return Vectors.strings(Types.STRING, column.size(), size, (each, out) -> {
            if (hardRows.get(each)) {
                out.write(convert.apply(column.toText(each)).getBytes(UTF_8));
            } else {
                out.write(bytes, offsets[each], column.length(each));
            }
        });
    }

    private boolean convertInPlace(byte[] bytes, int from, int to) {
        for (int position = from; position < to; ) {
            int codePoint = bytes[position] >= 0 ? bytes[position] : Utf8.decode(bytes, position, to);
            int length = Utf8.length(codePoint);
            if (length == 2 && twoBytes[codePoint] != 0) {
                bytes[position] = (byte) (0xC0 | (twoBytes[codePoint] >> 6));
                bytes[position + 1] = (byte) (0x80 | (twoBytes[codePoint] & 0x3F));
            } else if (codePoint == Utf8.INVALID || length == 2 || (length > 2 && !isCaseless(codePoint))) {
                return false;
            }
            position += length;
        }
        return true;
    }

    private static boolean isCaseless(int codePoint) {
        return !Character.isLowerCase(codePoint)
                && !Character.isUpperCase(codePoint)
                && !Character.isTitleCase(codePoint)
                && Character.getType(codePoint) != Character.SURROGATE;
    }
}
