package dev.pando.query.internal.format;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.column.Columns;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.Field;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.StringType;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.function.cast.Casts;
import dev.pando.query.internal.function.cast.ExactCasts;
import dev.pando.query.internal.value.ValueParser;
import dev.pando.query.internal.value.ValuePrinter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Brings the columns of a format that has types of its own to the types that are wanted. It never wraps a value around:
 * one that has no equal in the wanted type is taken as its text would be, or else refused.
 */
public final class ColumnFitter {
    private final List<Field> wanted;
    private final int[] targets;
    private final ZoneId zone;

    /** Matches the given columns with the wanted ones by name. */
    public ColumnFitter(List<String> given, List<Field> wanted, QueryContext query) {
        this.wanted = wanted;
        this.targets = HeaderMapping.byName(given, wanted, query, "Columns are matched by name");
        this.zone = query.zone();
    }

    /** Returns the column that a given one goes to, unless it is passed over. */
    public Optional<Field> targetOf(int given) {
        return targets[given] == HeaderMapping.SKIPPED ? Optional.empty() : Optional.of(wanted.get(targets[given]));
    }

    /** Returns rows of the wanted columns. It asks only for the given columns that have a target. */
    public LoadedBlock fit(IntFunction<Column> given, int rows) {
        List<Column> columns = new ArrayList<>();
        List<BitSet> omitted = new ArrayList<>();
        for (Field field : wanted) {
            columns.add(Column.ofDefault(field.type(), rows));
            omitted.add(new BitSet());
            omitted.get(omitted.size() - 1).set(0, rows);
        }
        for (int position = 0; position < targets.length; position++) {
            int target = targets[position];
            if (target != HeaderMapping.SKIPPED) {
                try {
                    Column source = given.apply(position);
                    DataType type = wanted.get(target).type().plain();
                    columns.set(target, convert(source, type));
                    omitted.set(target, type.isNullable() ? new BitSet() : nullRows(source));
                } catch (PandoException e) {
                    throw e.withContext("Column " + wanted.get(target));
                }
            }
        }
        return new LoadedBlock(new Block(columns, rows), omitted);
    }

    private static BitSet nullRows(Column source) {
        BitSet rows = new BitSet();
        for (int row = 0; source.type().isNullable() && row < source.size(); row++) {
            rows.set(row, source.isNull(row));
        }
        return rows;
    }

    private Column convert(Column given, DataType type) {
        if (given.type().equals(type)) {
            return given;
        }
        Column source = given.flat();
        int size = source.size();
        if (source.type().nonNull() instanceof NothingType) {
            return Column.ofDefault(type, size).flat();
        }
        if (source instanceof NullableColumn nullable) {
            int[] present = IntStream.range(0, size)
                    .filter(row -> !nullable.isNull(row))
                    .toArray();
            Column values = convert(nullable.values().take(present, present.length), type);
            return Columns.overwrite(Column.ofDefault(type, size), present, values);
        }
        if (type instanceof NullableType nullable) {
            return new NullableColumn(convert(source, nullable.inner()), new boolean[size]);
        }
        if (source instanceof ArrayColumn arrays && type.representation() == Representation.ARRAY) {
            return new ArrayColumn(
                    type, convert(arrays.elements(), ArrayColumn.elementType(type)), arrays.offsets(), size);
        }
        if (source instanceof TupleColumn tuples && type instanceof TupleType tuple) {
            return convertTuples(tuples, tuple);
        }
        return convertScalars(source, type);
    }

    private Column convertTuples(TupleColumn source, TupleType type) {
        List<String> names = ((TupleType) source.type()).names();
        boolean isByName = !Collections.disjoint(names, type.names());
        if (!isByName && source.elements().size() != type.elements().size()) {
            throw new PandoException(ErrorCode.TYPE_MISMATCH, "The data has the type " + source.type());
        }
        List<Column> elements = new ArrayList<>();
        for (int i = 0; i < type.elements().size(); i++) {
            int position = isByName ? names.indexOf(type.names().get(i)) : i;
            elements.add(
                    position < 0
                            ? Column.ofDefault(type.elements().get(i), source.size())
                            : convert(
                                    source.elements().get(position),
                                    type.elements().get(i)));
        }
        return new TupleColumn(type, elements, source.size());
    }

    private Column convertScalars(Column source, DataType type) {
        if (type instanceof StringType || (type instanceof FloatType && !(source instanceof BytesColumn))) {
            return Casts.between(source.type(), type, zone).apply(source).flat();
        }
        boolean[] lost = new boolean[source.size()];
        Column converted = ExactCasts.convert(source, type, zone, lost);
        int[] inexact = IntStream.range(0, lost.length).filter(row -> lost[row]).toArray();
        if (inexact.length == 0) {
            return converted.flat();
        }
        // Two times must mean the same instant whatever zones their types name.
        ValuePrinter printer = ValuePrinter.plain(
                source.type(),
                new ValuePrinter.Style(
                        zone,
                        false,
                        type instanceof DateType ? ValuePrinter.TimeFormat.SIMPLE : ValuePrinter.TimeFormat.ISO));
        ValueParser parser = ValueParser.plain(type, zone, ValueParser.Mode.STRICT);
        ColumnBuilder values = ColumnBuilder.of(type, inexact.length);
        ByteWriter text = new ByteWriter();
        for (int row : inexact) {
            text.truncate(0);
            printer.print(source, row, text);
            if (!parser.parse(text.array(), 0, text.size(), values)) {
                throw ValueParser.failure(type, text.array(), 0, text.size());
            }
        }
        return Columns.overwrite(converted, inexact, values.build());
    }
}
