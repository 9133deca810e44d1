package dev.pando.query.internal.format.binary;

import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatProvider;
import java.util.List;
import java.util.Optional;

/** Declares the binary formats. */
public final class BinaryFormats implements FormatProvider {
    private static final String BYTES = "application/octet-stream";

    /** Called by the service loader. */
    public BinaryFormats() {}

    @Override
    public List<Format> formats() {
        return List.of(
                Format.of(List.of("Native"), BYTES, NativeReader::new, NativeReader::inferColumns, NativeWriter::new),
                rowBinary("RowBinary", 0, false),
                rowBinary("RowBinaryWithNames", 1, false),
                rowBinary("RowBinaryWithNamesAndTypes", 2, false),
                rowBinary("RowBinaryWithDefaults", 0, true));
    }

    private static Format rowBinary(String name, int headerRows, boolean marksDefaults) {
        Format.Input input =
                (source, columns, context) -> new RowBinaryReader(source, columns, context, headerRows, marksDefaults);
        return new Format(
                List.of(name),
                BYTES,
                Optional.of(headerRows == 2 ? input.inferring(RowBinaryReader::inferColumns) : input),
                (target, columns, context) -> new RowBinaryWriter(target, columns, headerRows, marksDefaults));
    }
}
