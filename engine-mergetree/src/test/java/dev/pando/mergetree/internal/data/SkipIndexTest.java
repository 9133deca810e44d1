package dev.pando.mergetree.internal.data;

import static dev.pando.mergetree.internal.data.TableOfParts.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.internal.definition.IndexDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkipIndexTest extends PartsTestBase {
    private static final String ROWS =
            "n; n * 3; concat('word', toString(n), ' and ', toString(intDiv(n, 10))); [n, 1000]";

    @BeforeEach
    void createTable() {
        table.create("k UInt32; v UInt32; s String; a Array(UInt32)", "", "k", "index_granularity=4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    v                | minmax                   | v BETWEEN 21 AND 27             | 8
                    v                | minmax                   | NOT (intDiv(v, 2) < 147)        | 4
                    v                | set(4)                   | v % 100 = 3                     | 4
                    v                | set(3)                   | v = 3                           | 100
                    v                | set(0)                   | v > 3 AND k < 1000 AND v < 6    | 0
                    v; s             | bloom_filter(0.0001)     | s = 'word7 and 0' OR v = 297    | 8
                    v                | bloom_filter(0.0001)     | v IN (0, 150, 151)              | 8
                    a                | bloom_filter(0.0001)     | has(a, 50)                      | 4
                    a                | bloom_filter(0.0001)     | hasAny(a, [1, 99])              | 8
                    a                | bloom_filter(0.0001)     | hasAll(a, [1000, 99])           | 4
                    s                | tokenbf_v1(256, 3, 0)    | hasToken(s, 'word50')           | 4
                    s                | tokenbf_v1(256, 3, 0)    | s LIKE '% and 9'                | 12
                    s                | ngrambf_v1(4, 512, 3, 0) | s LIKE '%rd77%'                 | 4
                    """)
    void leavesOnlyTheGranulesThatMayMatch(String elements, String type, String filter, int rows) {
        table.addIndex("i", elements, type, 1);
        table.insert(100, ROWS);

        assertReads(filter, rows, "force_data_skipping_indices=i");
        assertReads(filter, 100, "use_skip_indexes=0");
        assertReads(filter, 100, "ignore_data_skipping_indices=other, `i`");
    }

    @Test
    void andAndOrSpanIndexesOfDifferentGranularity() {
        table.addIndex("by_v", "v", "minmax", 3);
        table.addIndex("by_s", "s", "bloom_filter(0.0001)", 1);
        table.insert(100, ROWS);

        assertReads("v = 0 OR s = 'word99 and 9'", 16);
        assertReads("v = 0 AND s = 'word99 and 9'", 0);
        assertReads("v = 0 OR length(a) = 1", 100);
        assertFails(
                ErrorCode.INDEX_NOT_USED, () -> table.select("k", "v = 0", "force_data_skipping_indices=by_v, by_s"));
    }

    @Test
    void aSetSeesEveryRowOfALongGranule() {
        table.create("k UInt32; v UInt32", "", "k", "index_granularity=3000");
        table.addIndex("i", "v", "set(4)", 1);
        table.insert(9000, "n; if(n < 6000, intDiv(n + 1, 1000), n)");

        assertReads("v = 6", 6000);
        assertReads("v = 7", 3000);
    }

    @Test
    void aBloomFilterKeepsToItsRate() {
        table.create("k UInt32; v UInt64", "", "k", "index_granularity=50");
        table.addIndex("i", "v", "bloom_filter(0.01)", 1);
        table.insert(100_000, "n; n + 1");

        assertThat(table.select("k", "v = 0", "max_rows_to_read=1000")).isEmpty();
    }

    @Test
    void aBloomFilterOfTooManyValuesExcludesNothing() {
        table.create("k UInt32", "", "");
        table.addIndex("i", "k", "bloom_filter", 1000);
        table.insert(1_100_000, "n");

        assertThat(table.select("k", "k = 1099999")).containsExactly("1099999");
    }

    @Test
    void mergesAndDeletesBuildIndexesAndGiveTheBytesOfAnInsert() {
        table.insert(50, ROWS);
        table.addIndex("by_v", "v", "set(0)", 2);
        table.addIndex("by_s", "s; a", "bloom_filter(0.0001)", 1);
        assertReads("v = 3", 50);

        table.merge();
        assertReads("v = 3", 8);
        table.mutate(delete("k >= 40"));
        assertReads("s = 'word1 and 0'", 4);

        assertThat(table.parts.get(0).files().checksum())
                .isEqualTo(table.insert(40, ROWS).get(0).checksum());
    }

    @Test
    void buildIndexAddsAnIndexOnlyWhereItIsLacking() {
        table.insert(100, ROWS);
        table.addIndex("i", "v + k", "minmax", 1);
        table.mutate(update("s", "'x'", "k = 1"));
        assertReads("v + k = 4", 100);

        table.mutate(new Mutation.BuildIndex("i"));
        assertReads("v + k = 4", 4);

        WrittenPart built = table.parts.get(0).files();
        table.mutate(new Mutation.BuildIndex("i"));
        assertThat(table.parts.get(0).files()).isEqualTo(built);
        assertFails(ErrorCode.BAD_ARGUMENTS, () -> table.mutation(new Mutation.BuildIndex("absent")));
    }

    @Test
    void aLaterCommandFindsWhatAnEarlierOneWrote() {
        table.addIndex("i", "v", "minmax", 1);
        table.insert(100, ROWS);

        table.mutate(update("v", "5000", "v = 3"), update("s", "'found'", "v = 5000"));

        assertThat(table.select("k; s", "v = 5000")).containsExactly("1 found");
    }

    @Test
    void aMutationLinksTheIndexesOfColumnsThatItLeavesAlone() throws IOException {
        WrittenPart before = writeLargeIndexes();

        table.mutate(update("v", "7", "k = 5"));

        Path after = table.directoryOf(table.parts.get(0).files());
        List<String> files = indexFilesOf(before);
        assertThat(Files.isSameFile(table.directoryOf(before).resolve(files.get(0)), after.resolve(files.get(0))))
                .isFalse();
        assertThat(Files.isSameFile(table.directoryOf(before).resolve(files.get(1)), after.resolve(files.get(1))))
                .isTrue();
        assertThat(table.select("k", "v = 7", "max_rows_to_read=8192")).containsExactly("5");
        assertThat(table.select("k", "w = 0", "max_rows_to_read=8192")).containsExactly("0");
    }

    @Test
    void m2DamageToAnIndexNamesItsFile() throws IOException {
        WrittenPart part = writeLargeIndexes();
        Path file = table.directoryOf(part).resolve(indexFilesOf(part).get(0));
        byte[] original = Files.readAllBytes(file);
        byte[] flipped = original.clone();
        flipped[flipped.length / 2] ^= 1;

        for (byte[] damaged : List.of(flipped, Arrays.copyOf(original, 100))) {
            Files.write(file, damaged);
            table.reopen();
            assertThatThrownBy(() -> table.select("k", "v = 0")).hasMessageContaining(file.toString());
            assertThatThrownBy(() -> table.operations.verify(part, file.getParent()))
                    .hasMessageContaining(file.toString());
            assertThat(table.select("k", "v = 0", "use_skip_indexes=0")).containsExactly("0");
        }
    }

    @Test
    void anIndexOutlivesARename() {
        table.addIndex("i", "v", "minmax", 1);
        table.insert(100, ROWS);
        TableDefinition before = table.history.current();
        IndexDefinition index = before.indexes().get(0);

        table.alter(builder -> builder.columns(before.columns().stream()
                        .map(column -> column.name().equals("v") ? column.withName("renamed") : column)
                        .toList())
                .indexes(List.of(new IndexDefinition(index.id(), "i", List.of("renamed"), index.type(), 1))));

        assertReads("renamed = 3", 4);
    }

    @Test
    void anIndexIsNotUsedOnceItsColumnHasBeenConverted() {
        table.addIndex("i", "v", "minmax", 1);
        table.insert(100, ROWS);

        table.alterColumn("v", "v UInt8");
        assertThat(table.select("k", "v = 2")).containsExactly("86");
        table.alterColumn("v", "v UInt32");
        assertThat(table.select("k", "v = 2")).containsExactly("86");

        table.mutate(new Mutation.BuildIndex("i"));
        assertThat(table.select("k", "v = 2", "max_rows_to_read=8")).containsExactly("86");
    }

    @Test
    void anIndexIsNotUsedOnceItsNameOrItsAliasMeansSomethingElse() {
        table.alterColumn("next", "next UInt32 ALIAS v + 1");
        table.addIndex("by_alias", "next", "minmax", 1);
        table.addIndex("i", "v", "minmax", 1);
        table.insert(100, ROWS);

        table.alterColumn("next", "next UInt32 ALIAS v + 100");
        table.alter(builder -> builder.indexes(table.history.current().indexes().subList(0, 1)));
        table.addIndex("i", "k * 2", "minmax", 1);

        assertReads("CAST(v + 100 AS UInt32) = 103", 100, "force_data_skipping_indices=by_alias");
        assertReads("k * 2 = 198", 100, "use_primary_key=0", "force_data_skipping_indices=i");
    }

    @Test
    void aValueThatAnIndexCannotComputeFailsTheInsertByName() {
        table.addIndex("ratio", "intDiv(1, v)", "minmax", 1);

        assertThatThrownBy(() -> table.insert(1, ROWS)).hasMessageContaining("Index ratio");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    v                  | btree                    | INCORRECT_QUERY
                    v                  | set                      | INCORRECT_QUERY
                    v                  | set('a')                 | INCORRECT_QUERY
                    1                  | minmax                   | INCORRECT_QUERY
                    v                  | bloom_filter(1)          | BAD_ARGUMENTS
                    v                  | bloom_filter(0.1, 2)     | NUMBER_OF_ARGUMENTS_DOESNT_MATCH
                    toDecimal64(v, 2)  | bloom_filter             | ILLEGAL_COLUMN
                    v + rand()         | minmax                   | BAD_ARGUMENTS
                    v + now()          | minmax                   | BAD_ARGUMENTS
                    v; v               | minmax                   | BAD_ARGUMENTS
                    absent             | minmax                   | UNKNOWN_IDENTIFIER
                    v                  | tokenbf_v1(256, 2, 0)    | BAD_ARGUMENTS
                    s                  | tokenbf_v1(256, 2)       | BAD_ARGUMENTS
                    s                  | ngrambf_v1(0, 256, 2, 0) | BAD_ARGUMENTS
                    s                  | text                     | NOT_IMPLEMENTED
                    """)
    void refusesABadDefinition(String elements, String type, ErrorCode code) {
        assertFails(code, () -> table.addIndex("i", elements, type, 1));
    }

    /** Returns a part with two indexes that are too large to be embedded. */
    private WrittenPart writeLargeIndexes() {
        table.create("k UInt32; v UInt64; w UInt64", "", "k");
        table.addIndex("by_v", "v", "bloom_filter(0.000001)", 1);
        table.addIndex("by_w", "w", "bloom_filter(0.000001)", 1);
        return table.insert(50_000, "n; n * n * 6364136223846793005; n * n * 1442695040888963407")
                .get(0);
    }

    private List<String> indexFilesOf(WrittenPart part) {
        List<String> files =
                table.filesOf(part).stream().filter(name -> name.contains("_")).toList();
        assertThat(files).hasSize(2);
        return files;
    }

    /** Asserts that the answer is that of a full read, and that exactly {@code rows} are left after pruning. */
    private void assertReads(String filter, int rows, String... settings) {
        assertThat(selectAtMost(Math.max(1, rows), filter, settings))
                .isEqualTo(table.select("k", filter, "use_skip_indexes=0"));
        if (rows > 1) {
            assertFails(ErrorCode.TOO_MANY_ROWS, () -> selectAtMost(rows - 1, filter, settings));
        }
    }

    private List<String> selectAtMost(int rows, String filter, String... settings) {
        return table.select(
                "k",
                filter,
                Stream.concat(Stream.of(settings), Stream.of("max_rows_to_read=" + rows))
                        .toArray(String[]::new));
    }
}
