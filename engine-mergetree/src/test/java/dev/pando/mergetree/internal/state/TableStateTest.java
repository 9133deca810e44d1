package dev.pando.mergetree.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.ColumnAssignment;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableStateTest {
    private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
    private static final Hash128 QUEUE = new Hash128(7, 7);

    private TableState state = empty(true, Settings.NONE);
    private long ids;

    @Test
    void mergeTreeNumbersBlocksAcrossTheTableFromOne() {
        state = empty(false, Settings.NONE);
        insert("a", "b");
        insert("a");
        long mutation = startMutation();
        insert("b");
        assertThat(names()).containsExactly("a_1_1_0", "a_3_3_0", "b_2_2_0", "b_5_5_0");
        assertThat(state.mutationName(mutation)).isEqualTo("mutation_4.txt");

        apply(merge("a_1_1_0", "a_3_3_0"));
        apply(mutate("a_1_3_1", mutation));
        assertThat(names()).containsExactly("a_1_3_1_4", "b_2_2_0", "b_5_5_0");
    }

    @Test
    void replicatedNumbersBlocksInEachPartitionFromZero() {
        insert("a", "b");
        insert("a");
        long mutation = startMutation();
        insert("b");
        assertThat(state.mutationName(mutation)).isEqualTo("0000000000");

        apply(merge("a_0_0_0", "a_1_1_0"));
        apply(mutate("a_0_1_1", mutation));
        assertThat(state.mutations().isUnfinished(mutation)).isTrue();
        apply(mutate("b_0_0_0", mutation));
        assertThat(state.mutations().isUnfinished(mutation)).isFalse();
        assertThat(names()).containsExactly("a_0_1_1_2", "b_0_0_0_1", "b_2_2_0");
    }

    @Test
    void mergeNeedsActiveNeighboursWithTheSameMutationsDue() {
        insert("a", "b");
        insert("a");
        insert("a");
        startMutation();
        insert("a");
        assertOvertaken(merge("a_0_0_0", "a_2_2_0"), "not adjacent");
        assertOvertaken(merge("a_1_1_0", "a_0_0_0"), "not adjacent");
        assertOvertaken(merge("a_4_4_0", "b_0_0_0"), "not adjacent");
        assertOvertaken(merge("a_2_2_0", "a_4_4_0"), "Different mutations");

        Change merge = merge("a_0_0_0", "a_1_1_0");
        apply(merge);
        assertOvertaken(merge, "no longer active");
    }

    @Test
    void mergeGoesNoFurtherThanTheColumnsOfAMutationThatIsDue() {
        insert("a");
        insert("a");
        startMutation();
        apply(alter());
        assertThat(state.schemaVersionToMerge(part("a_0_0_0"))).isZero();
        assertOvertaken(merge("a_0_0_0", "a_1_1_0"), "past the columns");
    }

    @Test
    void mutationsApplyInOrderAndNotOnceKilled() {
        insert("a");
        long first = startMutation();
        long second = startMutation();
        assertOvertaken(mutate("a_0_0_0", second), "no longer due");

        apply(new Change.KillMutation(first));
        assertOvertaken(mutate("a_0_0_0", first), "no longer due");
        apply(mutate("a_0_0_0", second));
        assertThat(names()).containsExactly("a_0_0_0_2");
        assertThat(state.mutations().unfinished()).isEmpty();
    }

    @Test
    void changesComputedUnderAnEarlierDefinitionAreRefused() {
        List<Change> stale = List.of(alter(), mutation());
        apply(alter());
        for (Change change : stale) {
            assertThatThrownBy(() -> state.apply(change))
                    .isInstanceOfSatisfying(
                            PandoException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANNOT_ASSIGN_ALTER));
        }
    }

    @Test
    void r6RepeatIsDroppedUntilItsPartitionIs() {
        assertThat(insert(hash(1), "a", "b")).hasSize(2);
        assertThat(insert(hash(1), "a", "b")).isEmpty();

        apply(new Change.DropParts(Optional.of("a")));
        assertThat(insert(hash(1), "a", "b")).containsExactly("a_1_1_0");

        apply(new Change.DropParts(Optional.empty()));
        assertThat(insert(hash(1), "a", "b")).containsExactly("a_2_2_0", "b_1_1_0");
    }

    @Test
    void removingAPartForgetsOnlyTheInsertsThatItHeld() {
        IntStream.of(1, 2, 3).forEach(number -> insert(hash(number), "a", "b"));
        apply(merge("a_0_0_0", "a_1_1_0"));

        apply(new Change.RemoveParts(List.of(part("a_0_1_1")), Optional.empty(), Optional.empty()));

        assertThat(insert(hash(2), "a", "b")).containsExactly("a_3_3_0");
        assertThat(insert(hash(3), "a", "b")).isEmpty();
    }

    @Test
    void partsThatWereCopiedAreNotRemovedOnceAMergeOrAMutationHasGotIn() {
        insert("a", "b");
        insert("a");
        Change merged = new Change.RemoveParts(List.of(part("a_0_0_0")), Optional.of(-1L), Optional.empty());
        Change mutated = new Change.RemoveParts(List.of(part("b_0_0_0")), Optional.of(-1L), Optional.empty());

        apply(merge("a_0_0_0", "a_1_1_0"));
        assertOvertaken(merged, "no longer active");
        startMutation();
        assertOvertaken(mutated, "mutation was started");
    }

    @Test
    void anImportReplacesInOneStepAndLeavesAReceipt() {
        insert("a", "b");
        long mutation = startMutation();

        apply(new Change.ImportParts(List.of(files("a"), files("a")), List.of("a"), false, Optional.of(QUEUE)));

        assertThat(names()).containsExactly("a_2_2_0", "a_3_3_0", "b_0_0_0");
        assertThat(state.mutations().find(mutation).orElseThrow().partsToDo()).isEqualTo(1);
        assertThat(TableState.read(new ByteReader(bytes(state))).hasReceipt(QUEUE))
                .isTrue();
        apply(new Change.ForgetReceipts(List.of(QUEUE)));
        assertThat(state.hasReceipt(QUEUE)).isFalse();
    }

    @Test
    void windowForgetsTheOldestInsert() {
        state = empty(true, Settings.NONE.with(MergeTreeSettings.REPLICATED_DEDUPLICATION_WINDOW, "2"));
        IntStream.of(1, 2, 3).forEach(number -> insert(hash(number), "a"));
        assertThat(insert(hash(2), "a")).isEmpty();
        assertThat(insert(hash(1), "a")).hasSize(1);
    }

    @Test
    void tokenIsRememberedWhereHashesAreNot() {
        state = empty(false, Settings.NONE);
        Change.Identity token = new Change.Identity(new Hash128(0, 1), true);
        insert(hash(1), "a");
        assertThat(insert(hash(1), "a")).hasSize(1);
        assertThat(insert(token, "a")).hasSize(1);
        assertThat(insert(token, "a")).isEmpty();
    }

    @Test
    void d1DeliveryIsTakenOnceEvenAcrossADrop() {
        assertThat(deliver(QUEUE, 5)).hasSize(1);
        apply(new Change.DropParts(Optional.empty()));
        assertThat(deliver(QUEUE, 4)).isEmpty();
        assertThat(deliver(QUEUE, 5)).isEmpty();
        assertThat(deliver(new Hash128(8, 8), 5)).hasSize(1);
        assertThat(deliver(QUEUE, 6)).hasSize(1);
    }

    @Test
    void definitionsAreForgottenOnlyOnceNoPartNeedsThem() {
        insert("a");
        IntStream.range(0, 128).forEach(i -> apply(alter()));
        assertThat(state.forgetUnusedSchemas(Stream::empty).schemas().has(0)).isTrue();

        List<CommittedPart> dropped =
                apply(new Change.DropParts(Optional.empty())).removed();
        assertThat(state.forgetUnusedSchemas(dropped::stream).schemas().has(0)).isTrue();
        assertThat(state.forgetUnusedSchemas(Stream::empty).schemas().has(0)).isFalse();
    }

    @Test
    void encodingTheStateAndTheChangeAtEveryStepChangesNothing() {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            state = empty(
                    seed % 2 == 0,
                    Settings.NONE
                            .with(MergeTreeSettings.REPLICATED_DEDUPLICATION_WINDOW, "5")
                            .with(MergeTreeSettings.DEDUPLICATION_WINDOW, "5"));
            TableState reread = state;
            for (int step = 0; step < 300; step++) {
                Change change = randomChange(random);
                Transition expected = apply(change);

                ByteWriter encoded = new ByteWriter();
                ChangeCodec.write(encoded, change);
                Transition actual = reread.apply(ChangeCodec.read(new ByteReader(encoded.toByteArray())));
                reread = TableState.read(new ByteReader(bytes(actual.state())));

                assertThat(actual.added()).as("seed %d, step %d", seed, step).isEqualTo(expected.added());
                assertThat(bytes(reread)).as("seed %d, step %d", seed, step).isEqualTo(bytes(state));
                for (TrackedMutation mutation : state.mutations().all()) {
                    assertThat(state.parts().all())
                            .filteredOn(part -> mutation.isDueOn(part.partName()))
                            .hasSize(mutation.partsToDo());
                }
            }
        }
    }

    private Change randomChange(Random random) {
        int kind = random.nextInt(30);
        List<CommittedPart> parts = state.parts().all();
        if (kind < 16 && !parts.isEmpty()) {
            PartName part = parts.get(random.nextInt(parts.size())).partName();
            Optional<TrackedMutation> due = state.mutations().firstDueOn(part);
            Optional<WrittenPart> result = Optional.of(files(part.partitionId(), state.schemaVersionToMerge(part)))
                    .filter(files -> random.nextInt(10) > 0);
            if (due.isPresent() && kind < 10) {
                return kind == 0
                        ? new Change.KillMutation(due.get().id())
                        : new Change.MutatePart(part, due.get().id(), result);
            }
            Stream<PartName> next = state
                    .parts()
                    .after(part)
                    .map(CommittedPart::partName)
                    .filter(name -> state.mutations().firstDueOn(name).equals(due))
                    .stream();
            return new Change.Merge(Stream.concat(Stream.of(part), next).toList(), MergeOptions.NONE, result);
        }
        return switch (kind) {
            case 16, 17 -> mutation();
            case 18 -> alter();
            case 19 -> new Change.DropParts(Optional.of("a"));
            case 20 -> new Change.ImportParts(List.of(files("a")), List.of("b"), false, Optional.of(QUEUE));
            case 21 ->
                new Change.RemoveParts(
                        parts.stream().limit(1).map(CommittedPart::partName).toList(),
                        Optional.of(state.mutations().latestId()),
                        Optional.of(new Hash128(9, 9)));
            case 22 -> new Change.ForgetReceipts(List.of(QUEUE));
            default ->
                add(
                        Optional.of(new Change.Identity(new Hash128(0, random.nextInt(8)), random.nextBoolean())),
                        Optional.of(new Insert.Delivery(QUEUE, random.nextInt(1000)))
                                .filter(delivery -> kind == 20),
                        random.nextBoolean() ? new String[] {"a", "b"} : new String[] {"b"});
        };
    }

    private static TableState empty(boolean replicated, Settings settings) {
        TableDefinition definition = TableDefinition.builder("MergeTree", ZoneOffset.UTC)
                .columns(ColumnDefinition.plain(List.of(new Field("x", Types.INT64))))
                .settings(settings)
                .build();
        return TableState.empty(new SchemaHistory.Version(definition, START), replicated);
    }

    private static byte[] bytes(TableState state) {
        ByteWriter out = new ByteWriter();
        state.write(out);
        return out.toByteArray();
    }

    private static Change.Identity hash(int number) {
        return new Change.Identity(new Hash128(0, number), false);
    }

    private Transition apply(Change change) {
        Transition transition = state.apply(change);
        state = transition.state();
        return transition;
    }

    private void assertOvertaken(Change change, String reason) {
        assertThatThrownBy(() -> state.apply(change))
                .hasMessageContaining("CANNOT_ASSIGN_OPTIMIZE")
                .hasMessageContaining(reason);
    }

    private void insert(String... partitions) {
        apply(add(Optional.empty(), Optional.empty(), partitions));
    }

    private List<String> insert(Change.Identity identity, String... partitions) {
        return apply(add(Optional.of(identity), Optional.empty(), partitions)).added().stream()
                .map(CommittedPart::name)
                .toList();
    }

    private List<CommittedPart> deliver(Hash128 queue, long sequence) {
        return apply(add(Optional.empty(), Optional.of(new Insert.Delivery(queue, sequence)), "a"))
                .added();
    }

    private Change add(Optional<Change.Identity> identity, Optional<Insert.Delivery> delivery, String... partitions) {
        return new Change.AddParts(Stream.of(partitions).map(this::files).toList(), identity, delivery, START);
    }

    private Change merge(String... sources) {
        return new Change.Merge(
                Stream.of(sources).map(this::part).toList(),
                MergeOptions.NONE,
                Optional.of(files(part(sources[0]).partitionId())));
    }

    private Change mutate(String source, long mutation) {
        return new Change.MutatePart(
                part(source), mutation, Optional.of(files(part(source).partitionId())));
    }

    private Change mutation() {
        List<Mutation.Command> commands = List.of(
                new Mutation.Delete("x = 1"), new Mutation.Update(List.of(new ColumnAssignment("x", "2")), "1"));
        return new Change.StartMutation(
                new Mutation(commands, state.definition().version(), START, Optional.empty(), "text"));
    }

    private long startMutation() {
        return apply(mutation()).state().mutations().latestId();
    }

    private Change alter() {
        return new Change.Alter(
                new SchemaHistory.Version(
                        state.definition().toBuilder()
                                .version(state.definition().version() + 1)
                                .build(),
                        START),
                Optional.empty());
    }

    private WrittenPart files(String partition) {
        return files(partition, state.definition().version());
    }

    private WrittenPart files(String partition, long schemaVersion) {
        ids++;
        return new WrittenPart(new Hash128(0, ids), partition, schemaVersion, 1, 100, new Hash128(1, ids));
    }

    private PartName part(String name) {
        return state.parts().all().stream()
                .filter(part -> part.name().equals(name))
                .findFirst()
                .orElseThrow()
                .partName();
    }

    private List<String> names() {
        return state.parts().all().stream().map(CommittedPart::name).toList();
    }
}
