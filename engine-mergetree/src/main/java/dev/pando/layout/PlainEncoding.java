package dev.pando.layout;

import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.type.DataType;
import java.nio.ByteBuffer;

/** Any column as bytes, uncompressed, for a layout that has no encoding of its own for some type. The bytes never change. */
public final class PlainEncoding {
    private PlainEncoding() {}

    public static byte[] encode(Column values) {
        ByteWriter out = new ByteWriter();
        ColumnCodec.write(out, values);
        return out.toByteArray();
    }

    /** Reads what {@link #encode} wrote, and moves the buffer past it. */
    public static Column decode(ByteBuffer bytes, DataType type, int rows) {
        ByteReader in = new ByteReader(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        Column values = ColumnCodec.read(in, type, rows);
        bytes.position(bytes.limit() - in.remaining());
        return values;
    }
}
