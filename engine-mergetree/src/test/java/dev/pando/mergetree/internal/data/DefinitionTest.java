package dev.pando.mergetree.internal.data;

import static dev.pando.mergetree.internal.data.TableOfParts.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.definition.TableKeys;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionTest extends PartsTestBase {
    private static final String COLUMNS =
            "a UInt32; s String; n Nullable(UInt8); f Float64; al UInt8 ALIAS a + 1; e Enum8('x' = 1)";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''     | nope                  | ''   | '' | UNKNOWN_IDENTIFIER
            ''     | al                    | ''   | '' | UNKNOWN_IDENTIFIER
            ''     | a; s                  | s    | '' | BAD_ARGUMENTS
            ''     | a; a                  | a    | '' | BAD_ARGUMENTS
            ''     | n                     | n    | '' | ILLEGAL_COLUMN
            n      | a                     | a    | '' | ILLEGAL_COLUMN
            f      | a                     | a    | '' | BAD_ARGUMENTS
            ''     | 1                     | ''   | '' | ILLEGAL_COLUMN
            rand() | a                     | a    | '' | BAD_ARGUMENTS
            ''     | a + toUInt32(now())   | ''   | '' | BAD_ARGUMENTS
            ''     | s; a                  | s    | a  | BAD_ARGUMENTS
            ''     | s                     | s    | s  | ILLEGAL_TYPE_OF_COLUMN_FOR_FILTER
            """)
    void badKeysAreRefused(String partition, String sorting, String primary, String sampling, ErrorCode code) {
        TableKeys keys = new TableKeys(
                TableOfParts.split(partition),
                TableOfParts.split(sorting),
                TableOfParts.split(primary),
                Optional.of(sampling).filter(text -> !text.isEmpty()));

        assertFails(
                code,
                () -> table.create(TableOfParts.definition(COLUMNS, "", "").toBuilder()
                        .keys(keys)
                        .build()));
    }

    @Test
    void otherEnginesAndUnknownLayoutsAreRefused() {
        TableDefinition plain = TableOfParts.definition(COLUMNS, "", "a");

        assertFails(
                ErrorCode.NOT_IMPLEMENTED,
                () -> table.create(TableDefinition.builder("GraphiteMergeTree", ZoneOffset.UTC)
                        .columns(plain.columns())
                        .build()));
        assertFails(
                ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                () -> table.create(
                        plain.toBuilder().engineArguments(List.of("a")).build()));
        assertFails(ErrorCode.BAD_ARGUMENTS, () -> table.create(COLUMNS, "", "a", "part_layout=nope"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a   | ""                         | ALTER_OF_COLUMN_IS_FORBIDDEN
            a   | b UInt32                   | ALTER_OF_COLUMN_IS_FORBIDDEN
            a   | a UInt64                   | ALTER_OF_COLUMN_IS_FORBIDDEN
            e   | e Enum8('y' = 1)           | ALTER_OF_COLUMN_IS_FORBIDDEN
            s   | s String ALIAS 'x'         | ALTER_OF_COLUMN_IS_FORBIDDEN
            al  | al UInt8                   | ALTER_OF_COLUMN_IS_FORBIDDEN
            n   | n UInt8                    | BAD_ARGUMENTS
            new | new UInt32 DEFAULT rand()  | BAD_ARGUMENTS
            """)
    void unsafeChangesOfColumnsAreRefused(String column, String declaration, ErrorCode code) {
        table.create(COLUMNS, "e", "a");

        assertFails(code, () -> table.alterColumn(column, declaration));
    }

    @Test
    void theSortingKeyGrowsOnlyByNewColumnsWithoutDefaults() {
        table.create("a UInt8; v UInt8", "", "a");
        table.insert(2, "1; n");

        assertFails(
                ErrorCode.READONLY_SETTING,
                () -> table.alter(next -> next.settings(TableOfParts.settings("index_granularity=16"))));
        assertFails(ErrorCode.BAD_ARGUMENTS, () -> addAndSortBy("os String", "v"));
        assertFails(ErrorCode.BAD_ARGUMENTS, () -> addAndSortBy("os String DEFAULT 'x'", "os"));
        addAndSortBy("os String", "os");
        table.insert(2, "1; n + 2; ['linux', ''][n + 1]");
        table.merge();

        assertThat(table.select("v", "a = 1")).containsExactly("0", "1", "3", "2");
    }

    private void addAndSortBy(String declaration, String appended) {
        List<ColumnDefinition> columns = new ArrayList<>(table.history.current().columns());
        columns.add(TableOfParts.column(2, declaration));
        table.alter(next -> next.columns(columns)
                .keys(new TableKeys(List.of(), List.of("a", appended), List.of("a"), Optional.empty())));
    }

    @Test
    void anEnumInTheKeysMayGainValues() {
        table.create("e Enum8('a' = 1, 'b' = 2); v UInt8", "e != 'a'", "e", "index_granularity=1");
        table.insert(2, "n + 1; n");

        table.alterColumn("e", "e Enum8('a' = 1, 'b' = 2, 'c' = 3)");
        table.insert(1, "3; 9");

        assertThat(table.select("e; v", "e >= 'b'")).containsExactly("b 1", "c 9");
        table.merge();
        table.mutate(update("v", "7", "toString(e) = 'c'"));
        assertThat(table.select("e; v", "e >= 'b'")).containsExactly("b 1", "c 7");
    }

    @Test
    void m7OldPartsReplayEveryChangeInOrder() {
        table.create("id UInt8; name String; qty UInt8", "", "id");
        table.insert(1, "1; 'old'; 200");

        table.alterColumn("twice", "twice UInt16 DEFAULT qty * 2");
        table.alterColumn("at", "at DateTime DEFAULT now()");
        table.alterColumn("twice", "twice UInt16 DEFAULT 5");
        table.alterColumn("qty", "qty Int8");
        table.alterColumn("qty", "amount Nullable(Int32)");
        table.alterColumn("name", "code LowCardinality(String)");
        assertThat(table.select("code", "")).containsExactly("old");
        table.alterColumn("code", "");
        table.alterColumn("code", "code String DEFAULT 'new'");

        String expected = "400 2025-01-03T00:00:00Z -56 new";
        assertThat(table.select("twice; at; amount; code", "twice = 400")).containsExactly(expected);
        table.mutate(update("amount", "amount", "1"));
        assertThat(table.select("twice; at; amount; code", "")).containsExactly(expected);
        table.merge();
        assertThat(table.select("twice; at; amount; code", "")).containsExactly(expected);
    }

    @Test
    void anAddedColumnKeepsItsValueWhenWhatItWasComputedFromIsUpdated() {
        table.create("id UInt8; qty UInt8", "", "id");
        table.insert(1, "1; 4");
        table.alterColumn("twice", "twice UInt16 DEFAULT qty * 2");

        table.mutate(update("qty", "0", "1"));

        assertThat(table.select("qty; twice", "")).containsExactly("0 8");
    }
}
