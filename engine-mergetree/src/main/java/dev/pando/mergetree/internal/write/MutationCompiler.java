package dev.pando.mergetree.internal.write;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnAssignment;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.index.Filter;
import dev.pando.mergetree.internal.scan.VirtualColumns;
import dev.pando.mergetree.internal.schema.TableSchema;
import dev.pando.mergetree.internal.skip.SkipIndex;
import dev.pando.mergetree.internal.state.Mutation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the commands of a mutation against a definition, and compiles them. */
public final class MutationCompiler {
    private final TableSchema schema;
    private final TableDefinition definition;
    private final ExpressionCompiler compiler;
    private final ColumnExpressions expressions;

    private MutationCompiler(TableSchema schema, Instant now) {
        this.schema = schema;
        this.definition = schema.definition();
        this.compiler = schema.compiler().at(definition.zone(), now);
        List<ColumnDefinition> readable = new ArrayList<>(definition.columns());
        for (Field virtual : VirtualColumns.ofParts(definition)) {
            readable.add(ColumnDefinition.plain(definition.nextId() + readable.size(), virtual));
        }
        this.expressions =
                new ColumnExpressions(definition.toBuilder().columns(readable).build(), compiler);
    }

    /** Fails if the mutation is not valid under the schema, assigns to a key, or is not deterministic. */
    public static void check(TableSchema schema, Mutation mutation) {
        if (mutation.commands().stream().noneMatch(Mutation.Expire.class::isInstance)) {
            var unused = compile(schema, mutation);
            var unusedIndexes = indexesToBuild(schema, mutation);
        } else if (mutation.commands().size() > 1) {
            throw new PandoException(ErrorCode.NOT_IMPLEMENTED, "MATERIALIZE TTL needs an ALTER of its own");
        } else if (!schema.definition().hasTtl()) {
            throw new PandoException(ErrorCode.INCORRECT_QUERY, "The table has no TTL to materialize");
        }
    }

    static List<SkipIndex> indexesToBuild(TableSchema schema, Mutation mutation) {
        return mutation.commands().stream()
                .filter(Mutation.BuildIndex.class::isInstance)
                .map(command -> schema.skipIndex(((Mutation.BuildIndex) command).index()))
                .toList();
    }

    static List<MutationStep> compile(TableSchema schema, Mutation mutation) {
        MutationCompiler compiler = new MutationCompiler(schema, mutation.madeAt());
        return mutation.commands().stream()
                .filter(command -> !(command instanceof Mutation.BuildIndex))
                .map(compiler::compile)
                .toList();
    }

    private MutationStep compile(Mutation.Command command) {
        if (command instanceof Mutation.Reset reset) {
            return reset(reset.column());
        }
        if (!(command instanceof Mutation.Update update)) {
            return new MutationStep.Delete(selector(((Mutation.Delete) command).condition()));
        }
        Map<Field, Expression> values = new LinkedHashMap<>();
        for (ColumnAssignment assignment : update.assignments()) {
            ColumnDefinition column = assignable(assignment.column());
            Expression value = deterministic(expressions.compile(assignment.value()), assignment.value());
            if (values.put(column.field(), compiler.cast(value, column.type())) != null) {
                throw new PandoException(
                        ErrorCode.MULTIPLE_ASSIGNMENTS_TO_COLUMN,
                        "One UPDATE assigns twice to column " + Quoting.identifier(column.name()));
            }
        }
        return assign(values, update.condition());
    }

    private MutationStep reset(String name) {
        ColumnDefinition column = existing(name);
        if (isKey(name) || !column.isStored()) {
            throw new PandoException(
                    ErrorCode.ALTER_OF_COLUMN_IS_FORBIDDEN,
                    "Column %s cannot be cleared or materialized, because it is %s"
                            .formatted(Quoting.identifier(name), column.isStored() ? "part of a key" : "an ALIAS"));
        }
        Map<Field, Expression> values = new LinkedHashMap<>();
        values.put(
                column.field(),
                deterministic(
                        expressions.defaultOf(column, ColumnDefinition::isStored),
                        column.expression().orElse("")));
        return assign(values, "1");
    }

    private MutationStep assign(Map<Field, Expression> values, String condition) {
        return new MutationStep.Update(
                selector(condition),
                Stream.of(values, followers(values.keySet()))
                        .filter(stage -> !stage.isEmpty())
                        .map(stage -> MutationStep.Assignments.of(stage, compiler))
                        .toList());
    }

    private MutationStep.Selector selector(String condition) {
        return MutationStep.Selector.of(
                new Filter(deterministic(expressions.compile(condition), condition), compiler, definition.zone()));
    }

    private ColumnDefinition existing(String name) {
        return definition
                .column(name)
                .orElseThrow(() -> new PandoException(
                        ErrorCode.NO_SUCH_COLUMN_IN_TABLE, "The table has no column " + Quoting.identifier(name)));
    }

    private boolean isKey(String name) {
        return schema.isKeyColumn(name) || schema.mergeMode().isDecisive(name);
    }

    private ColumnDefinition assignable(String name) {
        String quoted = Quoting.identifier(name);
        ColumnDefinition column = existing(name);
        if (isKey(name) || !column.isOrdinary()) {
            throw new PandoException(
                    ErrorCode.CANNOT_UPDATE_COLUMN,
                    "Column %s cannot be updated, because it is %s"
                            .formatted(quoted, column.isOrdinary() ? "part of a key" : column.kind()));
        }
        return column;
    }

    /** Returns new values for the MATERIALIZED columns that depend on the updated ones, however indirectly. */
    private Map<Field, Expression> followers(Set<Field> updated) {
        List<ColumnDefinition> followers = definition.columns().stream()
                .filter(column -> column.kind() == ColumnDefinition.Kind.MATERIALIZED)
                .filter(column -> expressions.defaultOf(column, ColumnDefinition::isOrdinary).inputs().stream()
                        .anyMatch(input -> updated.contains(input.field())))
                .toList();
        Map<Field, Expression> values = new LinkedHashMap<>();
        for (ColumnDefinition follower : followers) {
            if (isKey(follower.name())) {
                throw new PandoException(
                        ErrorCode.CANNOT_UPDATE_COLUMN,
                        "The UPDATE would change the MATERIALIZED column %s, which is part of a key"
                                .formatted(Quoting.identifier(follower.name())));
            }
            Expression value =
                    expressions.defaultOf(follower, column -> column.isStored() && !followers.contains(column));
            values.put(
                    follower.field(), deterministic(value, follower.expression().orElseThrow()));
        }
        return values;
    }

    private Expression deterministic(Expression expression, String sql) {
        if (!compiler.isDeterministic(expression)) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "A mutation must give the same rows each time it is run, but %s is not deterministic"
                            .formatted(sql));
        }
        return expression;
    }
}
