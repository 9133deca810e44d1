package dev.pando.systemtests.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.layout.Codec;
import dev.pando.layout.PartLayout;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.ChangeCodec;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What any release stored opens, gives the same answers, and takes more writes. */
class ReleasedDataTest {
    private static final Pattern FRACTION = Pattern.compile("[0-9]+\\.[0-9]{7,}");

    @ParameterizedTest
    @MethodSource("dev.pando.systemtests.released.Release#all")
    void opensAnswersAndGoesOn(Release release, @TempDir Path directory) throws IOException {
        try (Site site = new RealSite(Snapshot.read(release.data()), directory)) {
            for (ScriptLine line : ScriptLine.read(release.answers())) {
                String rows = site.sql(line.node(), line.statement());
                if (line.statement().startsWith("SELECT")) {
                    assertThat(rows.lines())
                            .as("%s> %s", line.node(), line.statement())
                            .containsExactlyElementsOf(line.answer());
                }
            }

            List<StoredAggregate> aggregates = StoredAggregate.read(release.aggregates());
            assertStates(site, aggregates, StoredAggregate::ofHalf);
            site.sql(
                    "a",
                    "INSERT INTO states " + StoredAggregate.selectStates(aggregates) + StoredAggregate.SECOND_HALF);
            site.sql("a", "OPTIMIZE TABLE states FINAL");
            assertThat(site.sql("a", "SELECT count() FROM states")).isEqualTo("1");
            assertStates(site, aggregates, StoredAggregate::ofAll);
        }
    }

    /** Once this fails, write the coming release's data as docs/formats/README.md says. */
    @Test
    void someReleaseHoldsEverythingThatCanBeStored() throws IOException {
        Set<String> missing = new TreeSet<>();
        FoundEnvelope.storedTags().forEach(tag -> missing.add("envelope " + tag));
        ServiceLoader.load(Codec.class).stream()
                .filter(ReleasedDataTest::isShipped)
                .forEach(codec -> missing.add("codec " + codec.get().name()));
        ServiceLoader.load(PartLayout.class).stream()
                .filter(ReleasedDataTest::isShipped)
                .forEach(layout -> missing.add("layout " + layout.get().name()));
        Stream.of(Change.class.getPermittedSubclasses()).forEach(kind -> missing.add("change " + kind.getSimpleName()));
        Stream.of("packed", "delta", "runs", "sparse", "dictionary").forEach(name -> missing.add("encoding " + name));
        Set<String> held = new TreeSet<>();
        for (Release release : Release.all()) {
            Snapshot snapshot = Snapshot.read(release.data());
            missing.stream()
                    .filter(name -> name.startsWith("envelope "))
                    .filter(name -> snapshot.entries().values().stream()
                            .anyMatch(bytes -> !FoundEnvelope.in(bytes, name.substring("envelope ".length()))
                                    .isEmpty()))
                    .forEach(held::add);
            Stream.of(
                            snapshot.directoryOf("a", "changed"),
                            snapshot.directoryOf("a", "crowded"),
                            snapshot.directoryOf("b", "repaired"))
                    .flatMap(table -> changesIn(snapshot.entries().get(table + "journal")))
                    .forEach(change -> held.add("change " + change.getClass().getSimpleName()));
            StoredAggregate.read(release.aggregates())
                    .forEach(aggregate -> held.add("aggregate " + aggregate.function()));
            try (SimulatedSite site = new SimulatedSite(snapshot)) {
                site.start("a");
                site.sql("a", StoredAggregate.FUNCTIONS).lines().forEach(name -> missing.add("aggregate " + name));
                words(
                                site,
                                "SELECT name FROM system.data_type_families WHERE alias_to = '' AND name NOT IN ('DateTime32', 'Decimal32', 'Decimal64', 'Decimal128', 'Enum')")
                        .forEach(name -> missing.add("type " + name));
                words(site, "SELECT type FROM system.columns WHERE database = 'default'")
                        .forEach(name -> held.add("type " + name));
                words(site, "SELECT compression_codec FROM system.columns").forEach(name -> held.add("codec " + name));
                snapshot.entries()
                        .values()
                        .forEach(bytes -> FoundEnvelope.in(bytes, "PART")
                                .forEach(part -> held.add(
                                        "layout " + part.contents(bytes).readString())));
                words(site, "SELECT encoding FROM system.parts_columns WHERE table = 'encoded' AND type LIKE '%Int%'")
                        .forEach(name -> held.add("encoding " + name));
                assertThat(site.sql("a", "SELECT data_files FROM system.distribution_queue WHERE table = 'sending'"))
                        .as("a delivery in doubt, and one that was never sent")
                        .isEqualTo("2");
            }
        }

        missing.removeAll(held);
        assertThat(missing).isEmpty();
    }

    /** The examples have a layout of their own. */
    private static boolean isShipped(ServiceLoader.Provider<?> provider) {
        return provider.type().getName().contains(".internal.");
    }

    private static Stream<String> words(Site site, String query) {
        return Pattern.compile("\\W+").splitAsStream(site.sql("a", query));
    }

    private static Stream<Change> changesIn(byte[] journal) {
        return FoundEnvelope.in(journal, "PJRN").stream().skip(1).map(frame -> {
            ByteReader contents = frame.contents(journal);
            contents.readVarLong();
            return ChangeCodec.read(contents);
        });
    }

    private static void assertStates(
            Site site, List<StoredAggregate> aggregates, Function<StoredAggregate, String> expected) {
        String[] answers = site.sql(
                        "a",
                        IntStream.range(0, aggregates.size())
                                .mapToObj(i -> "finalizeAggregation(c" + i + ")")
                                .collect(Collectors.joining(", ", "SELECT ", " FROM states")))
                .split("\t", -1);
        SoftAssertions.assertSoftly(softly -> IntStream.range(0, aggregates.size())
                .forEach(i -> softly.assertThat(rounded(answers[i]))
                        .as(aggregates.get(i).call(""))
                        .isEqualTo(rounded(expected.apply(aggregates.get(i))))));
    }

    /** Sums of floats depend on their order in the last digits. */
    private static String rounded(String answer) {
        return FRACTION.matcher(answer)
                .replaceAll(number -> new BigDecimal(number.group())
                        .round(new MathContext(7))
                        .stripTrailingZeros()
                        .toPlainString());
    }
}
