package dev.pando.systemtests.released;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a later release stored is refused by name, and is never taken for a torn write or for damage. */
class NewerFormatTest {
    private static final Duration BACKGROUND_WORK = Duration.ofSeconds(40);
    private static final String MIRRORED = "/tables/mirrored";

    private static Snapshot released;

    /** Where nodes write when nothing is wrong: the tables with unfinished work, and the logs. */
    private static Set<String> busy;

    /**
     * The last envelope with a tag, in each of some files or nodes of ZooKeeper, is given the next version.
     *
     * @param table whose directory on the first node holds the files, or empty for names from the top of the snapshot
     * @param nodes those that run; the first is given the statement
     */
    record Case(String tag, String table, String names, String nodes, String statement) {
        String node() {
            return nodes.substring(0, 1);
        }

        /** A replica that has stopped following its log tells a writer that nothing was written, and why. */
        ErrorCode code() {
            return tag.equals("PLOG") ? ErrorCode.TABLE_IS_READ_ONLY : ErrorCode.UNKNOWN_FORMAT_VERSION;
        }

        /** Returns what the error calls a file or node. Two kinds are opened far from where they are stored. */
        String describe(String name) {
            return switch (tag) {
                case "PBLK" -> "A block from another node";
                case "PDDL" -> "The checkpoint of the ON CLUSTER log";
                default -> name.substring(name.indexOf('/'));
            };
        }
    }

    static List<Case> cases() {
        String join =
                "CREATE TABLE mirrored (k UInt32, v String) ENGINE = ReplicatedMergeTree('/tables/mirrored', 'c') ORDER BY k";
        String flush = "SYSTEM FLUSH DISTRIBUTED sending";
        String onCluster = "CREATE DATABASE later ON CLUSTER pair";
        String part = "parts/.*/part.pando";
        return List.of(
                new Case("PCAT", "", "a/catalog", "a", "SELECT 1"),
                new Case("PJRN", "changed", "journal", "a", "SELECT * FROM changed"),
                new Case("PJRN", "received", "journal", "b", "SELECT * FROM received"),
                new Case("PJRN", "mirrored", "journal", "b", "SELECT * FROM mirrored"),
                new Case("PART", "typed", part, "a", "SELECT * FROM typed"),
                new Case("PART", "mirrored", part, "ba", "SELECT * FROM mirrored"),
                new Case("MRKS", "typed", part, "a", "SELECT * FROM typed"),
                new Case("PIDX", "typed", part, "a", "SELECT * FROM typed WHERE k = 1"),
                new Case("PDSC", "changed", "detached/.*/description", "a", "ALTER TABLE changed ATTACH PARTITION 3"),
                new Case("PINT", "interrupted", "intent", "a", "ALTER TABLE interrupted ATTACH PARTITION tuple()"),
                new Case(
                        "PBAK",
                        "",
                        "a/backups/saved/manifest",
                        "a",
                        "RESTORE TABLE changed AS restored FROM File('saved')"),
                new Case("PDEF", "feed", "definition", "a", "INSERT INTO feed VALUES (1, 1)"),
                new Case("PDST", "sending", "definition", "ab", flush),
                new Case("POUT", "sending", "outbox/[0-9]+", "ab", flush),
                new Case("PBLK", "sending", "outbox/[0-9]+", "ab", flush),
                new Case("PPRG", "sending", "outbox/progress", "ab", flush),
                new Case("PPIN", "sending", "outbox/replica-.*", "ab", flush),
                new Case("PRUN", "sending", "outbox/run", "a", "INSERT INTO sending VALUES (9, '')"),
                new Case("PLOG", "", MIRRORED + "/.*/entries/.*", "b", "INSERT INTO mirrored VALUES (9, '')"),
                new Case("PCHK", "", MIRRORED + "/.*/checkpoints/[0-9]+", "c", join),
                new Case("PDDL", "", "/tasks/.*/checkpoints/[0-9]+\\.0", "a", onCluster),
                new Case("PBMK", "", "a/cluster-tasks", "a", onCluster));
    }

    @BeforeAll
    static void openUnchanged() throws IOException {
        List<Release> releases = Release.all();
        released = Snapshot.read(releases.get(releases.size() - 1).data());
        try (SimulatedSite site = new SimulatedSite(released)) {
            site.start("a");
            site.start("b");
            site.sleep(BACKGROUND_WORK);
            busy = released.differences(site.snapshot()).stream()
                    .map(NewerFormatTest::areaOf)
                    .collect(Collectors.toSet());
        }
    }

    @Test
    void everyStoredEnvelopeHasACase() throws IOException {
        assertThat(cases().stream().map(Case::tag)).hasSameElementsAs(FoundEnvelope.storedTags());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void isRefusedAndNothingIsTouched(Case test) {
        Snapshot newer = released.copy();
        String prefix = test.table.isEmpty() ? "" : newer.directoryOf(test.node(), test.table);
        List<String> names = newer.entries().keySet().stream()
                .filter(name -> name.matches(prefix + test.names))
                .toList();
        assertThat(names).isNotEmpty();
        names.forEach(name -> raiseVersion(newer, name, test.tag));

        try (SimulatedSite site = new SimulatedSite(newer)) {
            Throwable refusal = catchThrowable(() -> {
                test.nodes.chars().forEach(node -> site.start(Character.toString(node)));
                site.sleep(BACKGROUND_WORK);
                site.sql(test.node(), test.statement);
            });
            site.sleep(BACKGROUND_WORK);

            assertThat(refusal)
                    .isInstanceOfSatisfying(
                            PandoException.class,
                            error -> assertThat(error.code())
                                    .as(error.getMessage())
                                    .isEqualTo(test.code()))
                    .hasMessageContaining("has format version 2, but this Pando reads version 1");
            assertThat(names)
                    .as(refusal.getMessage())
                    .anyMatch(name -> refusal.getMessage().contains(test.describe(name)));
            assertThat(newer.differences(site.snapshot()))
                    .filteredOn(name -> !mayChange(test, names, name))
                    .isEmpty();
        }
    }

    /** Only work that does not rest on the newer bytes goes on. */
    private static boolean mayChange(Case test, List<String> raised, String name) {
        String area = areaOf(name);
        if (raised.contains(name) || name.contains("/broken/")) {
            return false;
        }
        if (name.endsWith("/incoming/")) {
            // A replica that opens deletes this folder, which is empty here.
            return true;
        }
        if (name.startsWith("c/")) {
            // The node is new, and begins a catalog.
            return !name.matches("c/tables/.+");
        }
        if (area.equals(areaOf(raised.get(0)))) {
            // The table itself opens, and has unfinished work.
            return test.tag.equals("PDSC")
                    ? !name.contains("/detached/")
                    : test.tag.equals("PART") && test.table.equals("mirrored");
        }
        if (test.nodes.equals("b")
                && test.statement.contains("mirrored")
                && (area.equals(MIRRORED) || name.startsWith(released.directoryOf("b", "mirrored")))) {
            return false;
        }
        return busy.contains(area)
                || (name.startsWith("b/tables/") && !released.entries().containsKey(area + "/"));
    }

    /** Returns the directory of a table, the root of a log, or else the name itself. */
    private static String areaOf(String name) {
        Matcher area = Pattern.compile("[abc]?/tables/[^/]+|/tasks").matcher(name);
        return area.lookingAt() ? area.group() : name;
    }

    private static void raiseVersion(Snapshot snapshot, String name, String tag) {
        byte[] before = snapshot.entries().get(name);
        List<FoundEnvelope> all = FoundEnvelope.in(before, tag);
        FoundEnvelope last = all.get(all.size() - 1);
        byte[] after = before.clone();
        after[last.versionAt()]++;
        last.fixChecksum(after);
        snapshot.entries().put(name, after);
        // The writer of these would have recorded their new checksums in the structures above them.
        if (tag.equals("PBLK")) {
            replace(snapshot, name, sectionChecksum(before, last), sectionChecksum(after, last));
        } else if (Set.of("MRKS", "PIDX", "PDDL").contains(tag)) {
            replace(snapshot, areaOf(name), hash(before, last), hash(after, last));
        }
    }

    private static void replace(Snapshot snapshot, String prefix, String checksum, String replacement) {
        for (String name : List.copyOf(snapshot.under(prefix).keySet())) {
            byte[] before = snapshot.entries().get(name);
            String text = new String(before, ISO_8859_1);
            int at = text.indexOf(checksum);
            if (at >= 0) {
                byte[] after = text.replace(checksum, replacement).getBytes(ISO_8859_1);
                FoundEnvelope holder = Stream.of("PART", "PJRN", "PCHK", "POUT")
                        .flatMap(tag -> FoundEnvelope.in(before, tag).stream())
                        .filter(found -> found.start() < at && at < found.end())
                        .findFirst()
                        .orElseThrow();
                holder.fixChecksum(after);
                snapshot.entries().put(name, after);
                replace(snapshot, prefix, hash(before, holder), hash(after, holder));
            }
        }
    }

    private static String hash(byte[] bytes, FoundEnvelope envelope) {
        ByteWriter out = new ByteWriter();
        Hash128.of(Arrays.copyOfRange(bytes, envelope.start(), envelope.end())).write(out);
        return new String(out.toByteArray(), ISO_8859_1);
    }

    /** A section of one frame has its length before it and a zero after it. */
    private static String sectionChecksum(byte[] bytes, FoundEnvelope frame) {
        ByteWriter out = new ByteWriter();
        out.writeInt(Envelope.checksum(
                bytes, frame.start() - Integer.BYTES, frame.end() - frame.start() + 2 * Integer.BYTES));
        return new String(out.toByteArray(), ISO_8859_1);
    }
}
