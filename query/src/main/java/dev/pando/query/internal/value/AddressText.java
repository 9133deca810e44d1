package dev.pando.query.internal.value;

import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.HexFormat;

/** Reads and writes UUIDs and internet addresses. */
final class AddressText {
    private static final int GROUPS = 8;

    private AddressText() {}

    static boolean parseUuid(byte[] text, int from, int to, ColumnBuilder into) {
        boolean hasDashes = to - from == 36;
        if (!hasDashes && to - from != 32) {
            return false;
        }
        long high = 0;
        long low = 0;
        for (int i = 0; i < to - from; i++) {
            int next = text[from + i] & 0xFF;
            boolean isDash = hasDashes && (i == 8 || i == 13 || i == 18 || i == 23);
            if (isDash ? next != '-' : !HexFormat.isHexDigit(next)) {
                return false;
            }
            if (!isDash) {
                high = (high << 4) | (low >>> 60);
                low = (low << 4) | HexFormat.fromHexDigit(next);
            }
        }
        ((WideColumn.Builder) into).append(high, low);
        return true;
    }

    static void printUuid(long high, long low, ByteWriter out) {
        for (int i = 0; i < 32; i++) {
            if (i == 8 || i == 12 || i == 16 || i == 20) {
                out.writeByte('-');
            }
            out.writeByte(Character.forDigit((int) ((i < 16 ? high : low) >>> (60 - 4 * (i % 16))) & 15, 16));
        }
    }

    static boolean parseIpv4(byte[] text, int from, int to, ColumnBuilder into) {
        long address = readIpv4(text, from, to);
        if (address >= 0) {
            ((LongColumn.Builder) into).append(address);
        }
        return address >= 0;
    }

    private static long readIpv4(byte[] text, int from, int to) {
        long address = 0;
        int position = from;
        for (int part = 0; part < 4; part++) {
            int end = Digits.skip(text, position, to);
            int value = end > position && end - position <= 3 ? Digits.read(text, position, end - position) : -1;
            if (value < 0 || value > 255 || (part == 3 ? end != to : (end == to || text[end] != '.'))) {
                return -1;
            }
            address = (address << 8) | value;
            position = end + 1;
        }
        return address;
    }

    static void printIpv4(long address, ByteWriter out) {
        for (int shift = 24; shift >= 0; shift -= 8) {
            Digits.writeUnsigned((address >>> shift) & 0xFF, out);
            if (shift > 0) {
                out.writeByte('.');
            }
        }
    }

    static boolean parseIpv6(byte[] text, int from, int to, ColumnBuilder into) {
        long ipv4 = readIpv4(text, from, to);
        if (ipv4 >= 0) {
            ((WideColumn.Builder) into).append(0, (0xFFFFL << 32) | ipv4);
            return true;
        }
        long high = 0;
        long low = 0;
        int groups = 0;
        boolean hasGap = false;
        int position = from;
        while (position < to && groups < GROUPS) {
            if (!hasGap && position + 1 < to && text[position] == ':' && text[position + 1] == ':') {
                hasGap = true;
                position += 2;
                int following = groupsIn(text, position, to);
                if (groups + following >= GROUPS) {
                    return false;
                }
                for (; groups + following < GROUPS; groups++) {
                    high = (high << 16) | (low >>> 48);
                    low <<= 16;
                }
                continue;
            }
            if (position > from && text[position - 1] != ':' && text[position++] != ':') {
                return false;
            }
            long value = readIpv4(text, position, to);
            int bits = value < 0 ? 16 : 32;
            int end = value < 0 ? position : to;
            for (value = Math.max(value, 0); end < to && HexFormat.isHexDigit(text[end] & 0xFF); end++) {
                value = (value << 4) | HexFormat.fromHexDigit(text[end]);
            }
            if (end == position || (bits == 16 && end - position > 4)) {
                return false;
            }
            high = (high << bits) | (low >>> (64 - bits));
            low = (low << bits) | value;
            groups += bits / 16;
            position = end;
        }
        if (position != to || groups != GROUPS) {
            return false;
        }
        ((WideColumn.Builder) into).append(high, low);
        return true;
    }

    private static int groupsIn(byte[] text, int from, int to) {
        int colons = 0;
        boolean endsInIpv4 = false;
        for (int i = from; i < to; i++) {
            colons += text[i] == ':' ? 1 : 0;
            endsInIpv4 |= text[i] == '.';
        }
        return from == to ? 0 : colons + (endsInIpv4 ? 2 : 1);
    }

    /** Writes the form of RFC 5952, in which the first longest run of zero groups is left out. */
    static void printIpv6(long high, long low, ByteWriter out) {
        if (high == 0 && ((low >>> 32) == 0xFFFF || ((low >>> 32) == 0 && low > 0xFFFF))) {
            Digits.writeAscii((low >>> 32) == 0 ? "::" : "::ffff:", out);
            printIpv4(low, out);
            return;
        }
        int gapEnd = -1;
        int gapLength = 1;
        int run = 0;
        for (int i = 0; i < GROUPS; i++) {
            run = group(high, low, i) == 0 ? run + 1 : 0;
            if (run > gapLength) {
                gapLength = run;
                gapEnd = i + 1;
            }
        }
        for (int i = 0; i < GROUPS; i++) {
            if (i == gapEnd - gapLength) {
                Digits.writeAscii("::", out);
            } else if (i < gapEnd - gapLength || i >= gapEnd) {
                Digits.writeAscii(i == 0 || i == gapEnd ? "" : ":", out);
                int group = group(high, low, i);
                for (int shift = (31 - Integer.numberOfLeadingZeros(group | 1)) & ~3; shift >= 0; shift -= 4) {
                    out.writeByte(Character.forDigit((group >> shift) & 15, 16));
                }
            }
        }
    }

    private static int group(long high, long low, int index) {
        return (int) ((index < 4 ? high : low) >>> (48 - 16 * (index % 4))) & 0xFFFF;
    }
}
