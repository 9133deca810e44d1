package dev.pando.query.internal.function.time;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Operands;
import dev.pando.query.internal.function.time.TimePattern.Part;
import dev.pando.query.internal.function.time.TimePattern.Piece;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.Digits;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes dates and times by a pattern. */
final class PatternWriter {
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);

    /** The numbers below 100, as two digits each. */
    private static final short[] PAIRS = new short[100];

    static {
        for (int number = 0; number < PAIRS.length; number++) {
            PAIRS[number] = (short) ((('0' + number / 10) << 8) | ('0' + number % 10));
        }
    }

    private final List<Piece> pieces;
    private final Moments moments;
    private final String zone;

    PatternWriter(TimePattern pattern, Moments moments, String zone) {
        this.pieces = pattern.pieces();
        this.moments = moments;
        this.zone = zone;
    }

    Column write(Operands operands) {
        Column aligned = writeAligned(new MomentBlock(moments, operands.flat(0)), operands.rows());
        if (aligned != null) {
            return aligned;
        }
        Longs values = operands.longs(0);
        return operands.mapStrings((row, out) -> {
            for (int i = 0; i < pieces.size(); i++) {
                write(pieces.get(i), number(pieces.get(i), values.get(row)), out);
            }
        });
    }

    /** Writes one piece at a time to all rows, or returns null unless all are literals or numbers that keep their width. */
    private @Nullable Column writeAligned(MomentBlock block, int rows) {
        if (pieces.stream()
                .map(Piece::part)
                .anyMatch(part -> !TimePattern.names(part).isEmpty()
                        || part == Part.ZONE
                        || part == Part.OFFSET
                        || part == Part.FRACTION)) {
            return null;
        }
        int width = pieces.stream()
                .mapToInt(piece -> piece.part() == Part.LITERAL ? 1 : piece.width())
                .sum();
        Limits.checkBytes((long) width * rows);
        byte[] bytes = new byte[width * rows];
        int column = 0;
        for (Piece piece : pieces) {
            if (piece.part() == Part.LITERAL) {
                for (int position = column++; position < bytes.length; position += width) {
                    bytes[position] = (byte) piece.width();
                }
            } else if (writeDigits(numbers(piece.part(), block), piece.width(), bytes, column, width)) {
                column += piece.width();
            } else {
                return null;
            }
        }
        int[] offsets = new int[rows + 1];
        for (int row = 0; row <= rows; row++) {
            offsets[row] = row * width;
        }
        return new BytesColumn(Types.STRING, bytes, offsets, rows);
    }

    /** Returns false if a number does not fit. */
    private static boolean writeDigits(long[] numbers, int digits, byte[] bytes, int column, int width) {
        int place = column + digits;
        for (; place > column + 2; place -= 2) {
            for (int row = 0; row < numbers.length; row++) {
                if (numbers[row] < 0) {
                    return false;
                }
                long rest = numbers[row] / 100;
                SHORTS.set(bytes, place - 2 + row * width, PAIRS[(int) (numbers[row] - 100 * rest)]);
                numbers[row] = rest;
            }
        }
        boolean isPair = place == column + 2;
        for (int row = 0; row < numbers.length; row++) {
            long number = numbers[row];
            if (number < 0 || number >= (isPair ? 100 : 10)) {
                return false;
            }
            if (isPair) {
                SHORTS.set(bytes, column + row * width, PAIRS[(int) number]);
            } else {
                bytes[column + row * width] = (byte) ('0' + number);
            }
        }
        return true;
    }

    private static long[] numbers(Part part, MomentBlock block) {
        return switch (part) {
            case HOUR -> block.unitsInCycle(3600, 24);
            case HOUR_OF_CLOCK ->
                Arrays.stream(block.unitsInCycle(3600, 12))
                        .map(hour -> hour == 0 ? 12 : hour)
                        .toArray();
            case MINUTE -> block.unitsInCycle(60, 60);
            case SECOND -> block.unitsInCycle(1, 60);
            default -> block.ofDays(day -> ofDay(part, day));
        };
    }

    private long number(Piece piece, long value) {
        return switch (piece.part()) {
            case LITERAL, ZONE -> 0;
            case HALF_OF_DAY -> moments.secondOfDay(value) / (12 * 3600) + 1;
            case HOUR -> moments.secondOfDay(value) / 3600;
            case HOUR_OF_CLOCK -> (moments.secondOfDay(value) / 3600 + 11) % 12 + 1;
            case MINUTE -> moments.secondOfDay(value) / 60 % 60;
            case SECOND -> moments.secondOfDay(value) % 60;
            case FRACTION -> moments.nanosecond(value) / Digits.power(9 - piece.width());
            case OFFSET -> {
                long minutes = moments.zone().offsetAt(moments.instant(value)) / 60;
                yield minutes / 60 * 100 + minutes % 60;
            }
            default -> ofDay(piece.part(), moments.day(value));
        };
    }

    private static long ofDay(Part part, long day) {
        return switch (part) {
            case YEAR -> Civil.year(day);
            case SHORT_YEAR -> Civil.year(day) % 100;
            case CENTURY -> Civil.year(day) / 100;
            case ISO_YEAR -> Civil.isoYear(day);
            case SHORT_ISO_YEAR -> Civil.isoYear(day) % 100;
            case QUARTER -> (Civil.month(day) + 2L) / 3;
            case MONTH, MONTH_NAME -> Civil.month(day);
            case ISO_WEEK -> Civil.isoWeek(day);
            case DAY -> Civil.dayOfMonth(day);
            case DAY_OF_YEAR -> Civil.dayOfYear(day);
            case WEEKDAY, WEEKDAY_NAME -> Civil.dayOfWeek(day);
            case WEEKDAY_FROM_SUNDAY -> Civil.dayOfWeek(day) % 7L;
            default -> throw new IllegalArgumentException(part + " is no part of a date");
        };
    }

    private void write(Piece piece, long number, ByteWriter out) {
        switch (piece.part()) {
            case LITERAL -> out.writeByte(piece.width());
            case ZONE -> Digits.writeAscii(zone, out);
            case MONTH_NAME, WEEKDAY_NAME, HALF_OF_DAY -> {
                int start = out.size();
                Digits.writeAscii(TimePattern.names(piece.part()).get((int) number - 1), out);
                out.truncate(Math.min(out.size(), start + piece.width()));
            }
            default -> {
                if (piece.part() == Part.OFFSET) {
                    out.writeByte(number < 0 ? '-' : '+');
                }
                if (Math.abs(number) < Digits.power(piece.width())) {
                    Digits.writePadded(Math.abs(number), piece.width(), out);
                } else {
                    Digits.writeUnsigned(Math.abs(number), out);
                }
            }
        }
    }
}
