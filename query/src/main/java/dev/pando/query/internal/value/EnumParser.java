package dev.pando.query.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.EnumType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Reads an enum's name, or else its number. */
final class EnumParser implements ValueParser {
    private final EnumType type;
    private final byte[][] sortedNames;
    private final int[] values;

    EnumParser(EnumType type) {
        this.type = type;
        List<EnumType.Element> sorted = type.elements().stream()
                .sorted(Comparator.comparing(element -> element.name().getBytes(UTF_8), Arrays::compare))
                .toList();
        sortedNames =
                sorted.stream().map(element -> element.name().getBytes(UTF_8)).toArray(byte[][]::new);
        values = sorted.stream().mapToInt(EnumType.Element::value).toArray();
    }

    @Override
    public boolean parse(byte[] text, int from, int to, ColumnBuilder into) {
        int low = 0;
        int high = values.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = Arrays.compare(sortedNames[middle], 0, sortedNames[middle].length, text, from, to);
            if (order == 0) {
                ((LongColumn.Builder) into).append(values[middle]);
                return true;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        int start = FloatParser.afterSign(text, from, to);
        int magnitude = to > start && to - start <= 5 ? Digits.read(text, start, to - start) : -1;
        int value = magnitude > 0 && text[from] == '-' ? -magnitude : magnitude;
        if (magnitude < 0 || type.positionOf(value) < 0) {
            return false;
        }
        ((LongColumn.Builder) into).append(value);
        return true;
    }
}
