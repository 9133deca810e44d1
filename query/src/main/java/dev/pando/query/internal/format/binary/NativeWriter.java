package dev.pando.query.internal.format.binary;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes Native; see {@link NativeLayout}. */
final class NativeWriter implements Format.Writer {
    private final OutputStream target;
    private final List<Field> fields;
    private final ByteWriter out = new ByteWriter();

    NativeWriter(OutputStream target, List<Field> fields, FormatContext context) {
        this.target = target;
        this.fields = fields;
    }

    @Override
    public void write(Block rows) throws IOException {
        if (rows.rowCount() == 0) {
            return;
        }
        out.writeVarLong(fields.size());
        out.writeVarLong(rows.rowCount());
        for (int i = 0; i < fields.size(); i++) {
            DataType type = fields.get(i).type();
            out.writeString(fields.get(i).name());
            out.writeString(type.toString());
            for (int count = NativeLayout.dictionariesIn(type); count > 0; count--) {
                out.writeLong(NativeLayout.DICTIONARY_VERSION);
            }
            new NativeColumnWriter(out).writeColumn(type, rows.column(i));
            target.write(out.array(), 0, out.size());
            out.truncate(0);
        }
    }

    @Override
    public void finish() {}
}
