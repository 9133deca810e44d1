package dev.pando.layout;

import dev.pando.core.type.Field;
import java.util.List;

/** What a layout is told of the part that it writes. */
public interface PartSchema {
    /** Returns the columns to write, in order of id. */
    List<StoredColumn> columns();

    /** Returns a column's present name, and its type as declared. Both may change while the part lives. */
    Field field(StoredColumn column);

    /** Returns a column's {@code CODEC} clause, which a layout may ignore. One that applies it records it. */
    List<CodecCall> codecs(StoredColumn column);

    /** One element of a {@code CODEC} clause, whose arguments are SQL literals. */
    record CodecCall(String name, List<String> arguments) {}
}
