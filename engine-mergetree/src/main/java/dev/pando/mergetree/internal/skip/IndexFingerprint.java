package dev.pando.mergetree.internal.skip;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.binary.TypeCodec;
import dev.pando.core.internal.definition.IndexDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * A hash of all that gives an index's summaries their meaning. Columns go in by id and type, so a rename keeps it, and
 * a new type or a new expression for an ALIAS does not.
 */
final class IndexFingerprint {
    /** The version of the summaries' bytes. Files of another version have other names, and so are never read. */
    private static final int FORMAT_VERSION = 1;

    private final ByteWriter out = new ByteWriter();
    private final TableDefinition table;

    private IndexFingerprint(TableDefinition table) {
        this.table = table;
    }

    /** Returns 16 hexadecimal digits. */
    static String of(IndexDefinition index, List<Expression> elements, TableDefinition table) {
        IndexFingerprint fingerprint = new IndexFingerprint(table);
        ByteWriter out = fingerprint.out;
        out.writeByte(FORMAT_VERSION);
        index.type().write(out);
        out.writeVarLong(index.granularity());
        out.writeString(table.zone().getId());
        out.writeList(elements, element -> fingerprint.write(element, List.of()));
        return HexFormat.of().toHexDigits(Hash128.of(out.toByteArray()).low());
    }

    /** Takes the parameters of the lambdas around {@code expression}, outermost first. */
    private void write(Expression expression, List<Expression.Input> parameters) {
        List<Expression.Input> inScope = new ArrayList<>(parameters);
        if (expression instanceof Expression.Input input) {
            int parameter = parameters.lastIndexOf(input);
            out.writeByte(parameter < 0 ? 'c' : 'p');
            out.writeVarLong(
                    parameter < 0 ? table.column(input.name()).orElseThrow().id() : parameter);
        } else if (expression instanceof Expression.Constant constant) {
            out.writeByte('v');
            ColumnCodec.writeBlock(out, Block.of(constant.value()));
        } else if (expression instanceof Expression.In in) {
            out.writeByte('i');
            ColumnCodec.writeBlock(out, Block.of(in.elements()));
        } else if (expression instanceof Expression.Lambda lambda) {
            out.writeByte('l');
            inScope.addAll(lambda.parameters());
        } else {
            out.writeByte('f');
            out.writeString(((Expression.Call) expression).function());
        }
        TypeCodec.write(out, expression.type().plain());
        out.writeList(expression.children(), child -> write(child, inScope));
    }
}
