package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.IndexDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import dev.pando.core.internal.definition.TtlRule;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.state.PartDescription;
import dev.pando.mergetree.internal.state.SchemaHistory;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Decides whether a table can take a part, and whether it can take the files as they are. */
final class Compatibility {
    private Compatibility() {}

    /** Fails unless rows mean the same in both tables, whose columns are matched by name. */
    static void require(TableDefinition source, TableDefinition target, TableName targetName) {
        Difference difference = (code, what, aspect) -> {
            if (!aspect.apply(source).equals(aspect.apply(target))) {
                throw new PandoException(
                        code,
                        "Table %s has the %s %s, but the parts have %s"
                                .formatted(targetName, what, aspect.apply(target), aspect.apply(source)));
            }
        };
        difference.refuse(
                ErrorCode.INCOMPATIBLE_COLUMNS,
                "columns",
                table -> table.storedFields().stream()
                        .sorted(Comparator.comparing(Field::name))
                        .toList());
        difference.refuse(
                ErrorCode.BAD_ARGUMENTS, "partition key", table -> table.keys().partition());
        difference.refuse(
                ErrorCode.BAD_ARGUMENTS, "sorting key", table -> table.keys().sorting());
        difference.refuse(
                ErrorCode.BAD_ARGUMENTS, "primary key", table -> table.keys().primary());
    }

    /** Returns whether a part of another table holds just what {@code target} would have written, under the same ids. */
    static boolean sharesFiles(PartDescription part, TableDefinition target) {
        return part.versions().stream()
                .map(version -> Shape.of(version.definition()))
                .allMatch(Shape.of(target)::equals);
    }

    /** Returns whether a table that a part once left still reads it as it did. */
    static boolean isStillReadable(PartDescription part, SchemaHistory table) {
        return table.takesParts(part.part().files().schemaVersion())
                && part.versions().stream().allMatch(version -> {
                    long number = version.definition().version();
                    return table.has(number) && table.get(number).equals(version);
                });
    }

    /** Returns a part's definitions and then those that its table has had since, over any that it has forgotten. */
    static SchemaHistory continued(PartDescription part, SchemaHistory table) {
        SchemaHistory history = part.schemas();
        for (long number = history.current().version() + 1;
                number <= table.current().version();
                number++) {
            if (table.has(number)) {
                SchemaHistory.Version next = table.get(number);
                history = history.with(new SchemaHistory.Version(
                        next.definition().toBuilder()
                                .version(history.current().version() + 1)
                                .build(),
                        next.madeAt()));
            }
        }
        return history;
    }

    /** All of a definition that gives the bytes of a part their meaning. */
    private record Shape(
            Map<Integer, Field> columns,
            Map<Integer, Optional<String>> columnTtls,
            List<IndexDefinition> indexes,
            TableKeys keys,
            List<TtlRule> ttl,
            ZoneId zone) {
        static Shape of(TableDefinition table) {
            List<ColumnDefinition> stored = table.storedColumns();
            return new Shape(
                    stored.stream().collect(Collectors.toMap(ColumnDefinition::id, ColumnDefinition::field)),
                    stored.stream().collect(Collectors.toMap(ColumnDefinition::id, ColumnDefinition::ttl)),
                    table.indexes(),
                    table.keys(),
                    table.ttl(),
                    table.zone().normalized());
        }
    }

    private interface Difference {
        void refuse(ErrorCode code, String what, Function<TableDefinition, Object> aspect);
    }
}
