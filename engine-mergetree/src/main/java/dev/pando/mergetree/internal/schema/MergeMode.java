package dev.pando.mergetree.internal.schema;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.Field;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.SimpleAggregateFunctionType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a table's engine does with rows of equal sorting key.
 *
 * @param arguments the columns that the engine was given: a version and a mark of deletion, a sign and a version, or those to sum
 */
public record MergeMode(Kind kind, List<Field> arguments) {
    private static final String SIMPLE_FUNCTIONS =
            "any|anyLast|min|max|sum|sumWithOverflow|groupBit(And|Or|Xor)|(sum|min|max)Map|group(Uniq)?ArrayArray";

    /** The engines of the family, by the word that comes before {@code MergeTree}. */
    public enum Kind {
        ORDINARY("", 0, 0),
        REPLACING("Replacing", 0, 2),
        SUMMING("Summing", 0, 1),
        AGGREGATING("Aggregating", 0, 0),
        COLLAPSING("Collapsing", 1, 1),
        VERSIONED_COLLAPSING("VersionedCollapsing", 2, 2);

        private final String engine;
        private final String replicatedEngine;
        private final int fewestArguments;
        private final int mostArguments;

        Kind(String word, int fewestArguments, int mostArguments) {
            this.engine = word + "MergeTree";
            this.replicatedEngine = "Replicated" + engine;
            this.fewestArguments = fewestArguments;
            this.mostArguments = mostArguments;
        }
    }

    /** Reads a definition's engine, and fails if it is unknown or its arguments do not suit it. */
    static MergeMode of(TableDefinition table, ExpressionCompiler compiler) {
        Kind kind = kindOf(table.engine());
        int count = table.engineArguments().size();
        if (count < kind.fewestArguments || count > kind.mostArguments) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "%s takes %d to %d columns as arguments, not %s. Keys are given with PARTITION BY and ORDER BY"
                            .formatted(
                                    table.engine(), kind.fewestArguments, kind.mostArguments, table.engineArguments()));
        }
        List<Field> arguments = new ArrayList<>();
        for (String sql : table.engineArguments()) {
            Expression argument = compiler.compile(sql, table.storedFields());
            boolean isList = kind == Kind.SUMMING
                    && argument instanceof Expression.Call call
                    && call.function().equals("tuple");
            for (Expression element : isList ? argument.children() : List.of(argument)) {
                if (!(element instanceof Expression.Input column)) {
                    throw new PandoException(
                            ErrorCode.BAD_ARGUMENTS,
                            "%s takes names of columns, unlike %s".formatted(table.engine(), sql));
                }
                arguments.add(column.field());
            }
        }
        return new MergeMode(kind, List.copyOf(arguments));
    }

    public static boolean combinesRows(TableDefinition table) {
        return kindOf(table.engine()) != Kind.ORDINARY;
    }

    public boolean combinesRows() {
        return kind != Kind.ORDINARY;
    }

    public Optional<Field> version() {
        return argument(Kind.REPLACING, 0).or(() -> argument(Kind.VERSIONED_COLLAPSING, 1));
    }

    public Optional<Field> deletionMark() {
        return argument(Kind.REPLACING, 1);
    }

    public Optional<Field> sign() {
        return argument(Kind.COLLAPSING, 0).or(() -> argument(Kind.VERSIONED_COLLAPSING, 0));
    }

    /** Returns whether a column decides which rows survive, so that its values must stay as they were inserted. */
    public boolean isDecisive(String column) {
        return kind != Kind.SUMMING && Field.indexOf(arguments, column) >= 0;
    }

    /** Fails unless the columns have types that the engine can work with. */
    void check(TableSchema schema) {
        sign().ifPresent(column -> requireType(column, column.type().plain() == IntegerType.INT8, "sign", "Int8"));
        deletionMark()
                .ifPresent(column -> requireType(
                        column,
                        column.type().plain() == IntegerType.UINT8
                                || column.type().plain() == IntegerType.BOOL,
                        "mark of deletion",
                        "UInt8"));
        version()
                .ifPresent(column -> requireType(
                        column, canBeVersion(column.type().plain()), "version", "an integer, a date or a time"));
        if (arguments.stream().distinct().count() < arguments.size()) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "The engine is given a column twice: " + arguments);
        }
        for (Field column : kind == Kind.SUMMING ? arguments : List.<Field>of()) {
            if (schema.isKeyColumn(column.name())) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "Column %s is part of a key, so it cannot be summed".formatted(column));
            }
        }
        if (kind == Kind.VERSIONED_COLLAPSING
                && !schema.sortingKey().elements().contains(Expression.Input.of(arguments.get(1)))) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "The sorting key must hold the version " + arguments.get(1));
        }
        schema.definition().storedFields().forEach(column -> checkFunction(column, schema.compiler()));
    }

    private static void checkFunction(Field column, ExpressionCompiler compiler) {
        if (column.type() instanceof AggregateFunctionType state) {
            var unused = compiler.aggregate(state.function(), state.arguments());
        } else if (column.type() instanceof SimpleAggregateFunctionType simple
                && !(simple.function().matches(SIMPLE_FUNCTIONS)
                        && compiler.aggregate(simple.function(), List.of(simple.plain()))
                                .resultType()
                                .equals(simple.plain()))) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Column %s needs a function whose result, of the same type, is all of its state, such as max or sum"
                            .formatted(column));
        }
    }

    private static boolean canBeVersion(DataType type) {
        return type instanceof IntegerType
                || type instanceof DateType
                || type instanceof DateTimeType
                || type instanceof DateTime64Type;
    }

    private static void requireType(Field column, boolean fits, String role, String wanted) {
        if (!fits) {
            throw new PandoException(
                    ErrorCode.BAD_TYPE_OF_FIELD, "The %s must be %s, unlike %s".formatted(role, wanted, column));
        }
    }

    private Optional<Field> argument(Kind owner, int position) {
        return kind == owner && position < arguments.size() ? Optional.of(arguments.get(position)) : Optional.empty();
    }

    private static Kind kindOf(String engine) {
        for (Kind kind : Kind.values()) {
            if (engine.equals(kind.engine) || engine.equals(kind.replicatedEngine)) {
                return kind;
            }
        }
        throw engine.matches("(Replicated)?(Coalescing|Graphite)MergeTree")
                ? new PandoException(ErrorCode.NOT_IMPLEMENTED, "The table engine " + engine + " is not implemented")
                : new PandoException(ErrorCode.UNKNOWN_STORAGE, "Unknown table engine " + engine);
    }
}
