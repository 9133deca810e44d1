package dev.pando.systemtests.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.Configuration;
import dev.pando.Pando;
import dev.pando.cli.internal.Console;
import dev.pando.cli.internal.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the Java API, SQL's names and the command line with the files under {@code api}. */
class PublicApiTest {
    private static final Path RECORDS = Path.of("../api");
    private static final String UNRELEASED = "unreleased";

    @Test
    void javaKeepsWhatWasReleased() throws IOException {
        check("java.txt", JavaSurface.lines());
    }

    @Test
    void sqlKeepsWhatWasReleased(@TempDir Path directory) throws IOException {
        try (Pando db =
                Pando.open(Configuration.builder(directory).embeddedZooKeeper(0).build())) {
            String names = """
                    SELECT 'function ' || name FROM system.functions
                    UNION ALL SELECT 'type ' || name FROM system.data_type_families
                    UNION ALL SELECT 'setting ' || name FROM system.settings
                    UNION ALL SELECT 'honoured setting ' || name FROM system.settings WHERE support = 'honoured'
                    UNION ALL SELECT 'table setting ' || name FROM system.merge_tree_settings
                    UNION ALL SELECT 'honoured table setting ' || name FROM system.merge_tree_settings WHERE support = 'honoured'
                    UNION ALL SELECT 'metric ' || metric FROM system.metrics
                    UNION ALL SELECT 'event ' || event FROM system.events
                    UNION ALL SELECT 'column system.' || table || '.' || name || ' ' || type FROM system.columns WHERE database = 'system'""";
            check("sql.txt", db.query(names).toList().stream().map(row -> (String) row.get(0)));
        }
    }

    @Test
    void theCommandLineKeepsWhatWasReleased() throws IOException {
        check(
                "command-line.txt",
                inHelp("(?m)^  ([a-z]+)  ", "--help")
                        .flatMap(command -> inHelp("(?m)(?<=^ {2,6}|^  -\\w, )(--?[\\w\\[\\]-]+)", command, "--help")
                                .map(option -> "pando " + command + " " + option)));
    }

    public interface Grown {
        void old();

        void abstractAddition();

        default void harmlessAddition() {}
    }

    @Test
    void aLostMemberOrANewAbstractOneIsABreak() {
        SortedSet<String> current = JavaSurface.describe(Grown.class).collect(Collectors.toCollection(TreeSet::new));
        SortedSet<String> released = new TreeSet<>(current);
        released.removeIf(line -> line.contains("Addition"));
        String type = Grown.class.getName();
        released.add(type + " has void lost()");

        assertThat(new Baseline(released).breaks(current))
                .containsExactly(
                        "No longer true: " + type + " has void lost()",
                        "A new duty: " + type + " must implement abstractAddition()");
    }

    private static void check(String name, Stream<String> lines) throws IOException {
        Set<String> current = lines.collect(Collectors.toSet());
        SortedSet<String> released = new TreeSet<>();
        try (Stream<Path> releases = Files.list(RECORDS)) {
            for (Path release :
                    releases.filter(folder -> !folder.endsWith(UNRELEASED)).toList()) {
                released.addAll(read(release.resolve(name)));
            }
        }
        Baseline baseline = new Baseline(released);
        List<String> additions = baseline.additions(current);
        Files.write(Files.createDirectories(Path.of("target", UNRELEASED)).resolve(name), additions);

        assertThat(baseline.breaks(current)).isEmpty();
        assertThat(additions)
                .as("If these additions are meant: cp -r system-tests/target/unreleased api/")
                .isEqualTo(read(RECORDS.resolve(UNRELEASED).resolve(name)));
        assertThat(released).isNotEmpty();
    }

    private static List<String> read(Path file) throws IOException {
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }

    private static Stream<String> inHelp(String pattern, String... arguments) {
        ByteArrayOutputStream help = new ByteArrayOutputStream();
        assertThat(Main.run(
                        new Console(
                                InputStream.nullInputStream(),
                                help,
                                new PrintStream(help, true, UTF_8),
                                /* isTerminal= */ false),
                        arguments))
                .isZero();
        return Pattern.compile(pattern).matcher(help.toString(UTF_8)).results().map(match -> match.group(1));
    }
}
