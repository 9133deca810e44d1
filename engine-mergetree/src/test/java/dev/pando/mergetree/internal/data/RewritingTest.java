package dev.pando.mergetree.internal.data;

import static dev.pando.mergetree.internal.data.TableOfParts.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Block;
import dev.pando.core.internal.definition.ColumnAssignment;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.MergeOptions;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RewritingTest extends PartsTestBase {
    private record Row(int key, int id, int value) {
        @Override
        public String toString() {
            return key + " " + id + " " + value;
        }
    }

    @Test
    void randomMergesAndMutationsAgreeWithAList() {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(seed);
            table.create("k Int32; id Int32; v Int32", "", "k", "index_granularity=" + (1 + random.nextInt(9)));
            List<Row> model = new ArrayList<>();
            for (int step = 0; step < 25; step++) {
                int bound = random.nextInt(30);
                switch (random.nextInt(6)) {
                    case 0 -> {
                        table.merge();
                        model.sort(Comparator.comparingInt(Row::key));
                    }
                    case 1 -> {
                        table.mutate(update("v", "v + id", "k > " + bound));
                        model.replaceAll(row -> row.key > bound ? new Row(row.key, row.id, row.value + row.id) : row);
                    }
                    case 2 -> {
                        table.mutate(update("v", "-1", "k = " + bound), delete("v = -1 OR v % 5 = 4"));
                        model.removeIf(row -> row.key == bound || row.value % 5 == 4);
                    }
                    default -> model.addAll(insertRandomRows(random, step * 100, 1 + bound));
                }
                assertThat(table.select("k; id; v", ""))
                        .as("seed %d, step %d", seed, step)
                        .isEqualTo(model.stream().map(Row::toString).toList());
                assertThat(table.select("k", "k = " + bound)).hasSize((int)
                        model.stream().filter(row -> row.key == bound).count());
                table.parts.forEach(part -> table.operations.verify(part.files(), table.directoryOf(part.files())));
            }
        }
    }

    private List<Row> insertRandomRows(Random random, int firstId, int keys) {
        List<Row> rows = IntStream.range(0, 1 + random.nextInt(60))
                .mapToObj(i -> new Row(random.nextInt(keys), firstId + i, random.nextInt(100)))
                .toList();
        Block.Builder block = Block.builder(table.history.current().storedFields());
        rows.forEach(row -> block.addRow(row.key, row.id, row.value));
        table.insert(block.build());
        return rows.stream().sorted(Comparator.comparingInt(Row::key)).toList();
    }

    @Test
    void aMergeOrADeleteOfManyWindowsGivesTheBytesOfAnInsert() {
        table.create("k UInt32; v UInt32", "", "k", "index_granularity=97");
        WrittenPart whole = table.insert(300_000, "n; n % 11").get(0);
        WrittenPart even = table.insert(150_000, "2 * n; 2 * n % 11").get(0);
        table.parts.remove(0);
        table.insert(150_000, "2 * n + 1; (2 * n + 1) % 11");

        table.merge();
        assertThat(table.parts.get(0).files().checksum()).isEqualTo(whole.checksum());

        table.mutate(delete("k % 2 = 1"));
        assertThat(table.parts.get(0).files().checksum()).isEqualTo(even.checksum());
    }

    @Test
    void anUpdateLinksTheColumnsThatItLeavesAlone() throws IOException {
        table.create("k UInt32; a String; b String", "", "k");
        WrittenPart before =
                table.insert(60_000, "n; toString(n * n); toString(n * n + 1)").get(0);

        table.mutate(update("b", "'new'", "k = 7"));

        WrittenPart after = table.parts.get(0).files();
        assertThat(Files.isSameFile(
                        table.directoryOf(before).resolve("1.data"),
                        table.directoryOf(after).resolve("1.data")))
                .isTrue();
        assertThat(table.select("a; b", "k IN (7, 8)")).containsExactly("49 new", "64 65");
        table.operations.verify(after, table.directoryOf(after));
    }

    @Test
    void aPartWithNoMatchIsKeptAndOneWithNoRowLeftIsGone() {
        table.create("p UInt8; k UInt8", "p", "k");
        List<WrittenPart> written = table.insert(10, "n % 2; n");

        table.mutate(delete("k = 200"), delete("_partition_id = '1'"));

        assertThat(table.parts).extracting(CommittedPart::files).containsExactly(written.get(0));
    }

    @Test
    void valuesComeFromTheOldRowAndMaterializedColumnsFollow() {
        table.create(
                "k UInt8; a Int32; b Int32; twice Int64 MATERIALIZED total * 2; total Int64 MATERIALIZED a + b",
                "",
                "k");
        table.insert(2, "n; 10; 1; 22; 11");

        table.mutate(new Mutation.Update(
                List.of(new ColumnAssignment("a", "b"), new ColumnAssignment("b", "a * 2")), "k = 1"));

        assertThat(table.select("a; b; total; twice", "")).containsExactly("10 1 11 22", "1 20 21 42");
    }

    @Test
    void expressionsRunOnlyOnTheRowsThatReachThem() {
        table.create("k UInt8; s String; v Int32", "", "k");
        table.insert(3, "n; ['7', 'junk', '9'][n + 1]; 0");

        table.mutate(update("v", "toInt32(s)", "s != 'junk'"));
        table.mutate(delete("s = 'junk'"), delete("toInt32(s) = 9"));

        assertThat(table.select("k; v", "")).containsExactly("0 7");
    }

    @Test
    void badMutationsAreRefused() {
        table.create(
                "p UInt8; k UInt8; a UInt8; b UInt8; m UInt8 MATERIALIZED b; plain UInt8 MATERIALIZED a", "p", "k; m");

        for (String column : List.of("p", "k", "plain", "b")) {
            assertFails(ErrorCode.CANNOT_UPDATE_COLUMN, () -> table.mutation(update(column, "1", "1")));
        }
        assertFails(ErrorCode.NO_SUCH_COLUMN_IN_TABLE, () -> table.mutation(update("nope", "1", "1")));
        assertFails(ErrorCode.UNKNOWN_IDENTIFIER, () -> table.mutation(delete("nope = 1")));
        assertFails(ErrorCode.BAD_ARGUMENTS, () -> table.mutation(update("a", "rand()", "1")));
        assertFails(ErrorCode.BAD_ARGUMENTS, () -> table.mutation(delete("rand() > 5")));
    }

    @Test
    void aCancelledRewriteIsAborted() {
        table.create("k UInt8", "", "k");
        table.insert(5, "n");

        for (Recipe recipe : List.of(
                new Recipe.Merge(table.parts, 0, MergeOptions.NONE),
                new Recipe.Mutate(table.parts.get(0), table.mutation(delete("k = 1"))))) {
            assertFails(
                    ErrorCode.ABORTED,
                    () -> table.operations.rewrite(
                            recipe, table.history, table.newTarget(), table.workers(1), () -> true));
        }
    }
}
