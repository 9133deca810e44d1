package dev.pando.systemtests.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.Configuration;
import dev.pando.Pando;
import dev.pando.systemtests.manual.Page.Sample;
import dev.pando.testkit.Mode;
import dev.pando.testkit.TestCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;

/** Runs the manual's samples, and prints where each stands. They name files by relative paths, so this is a program of its own. */
public final class SampleRunner {
    private SampleRunner() {}

    /** Takes the project's root. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Path root = Path.of(arguments[0]);
        List<Page> pages = Page.all(root);
        String sources = sources(root);
        List<Sample> statements = pages.stream()
                .flatMap(page -> page.samples().stream())
                .filter(sample -> sample.language().equals("java") && !sources.contains(withoutSpace(sample.code())))
                .toList();
        JavaSamples java = new JavaSamples(statements, Files.createDirectory(Path.of("classes")));
        writeDataFiles();

        for (Page page : pages) {
            List<Sample> samples =
                    page.samples().stream().filter(SampleRunner::isCode).toList();
            for (Sample sample : page.samples()) {
                if (isConfiguration(sample)) {
                    System.out.println(sample.place());
                    Configuration.load(Files.writeString(Path.of("config." + sample.language()), sample.code()));
                }
            }
            if (samples.isEmpty()) {
                continue;
            }
            try (TestCluster cluster = TestCluster.builder()
                            .referenceTopology()
                            .mode(Mode.REAL)
                            .configure((name, node) ->
                                    node.backupDirectory(Path.of("backups").toAbsolutePath()))
                            .start();
                    CuratorFramework curator = CuratorFrameworkFactory.newClient(
                            cluster.zooKeeper().connectString(), new RetryOneTime(0))) {
                Pando db = cluster.node("s1r1").pando();
                for (Sample sample : samples) {
                    System.out.println(sample.place());
                    if (sample.language().equals("sql")) {
                        db.runScript(sample.code());
                    } else if (statements.contains(sample)) {
                        java.run(sample, db, curator);
                    }
                }
            }
        }
    }

    static boolean isCode(Sample sample) {
        return List.of("java", "sql").contains(sample.language());
    }

    /** Tells a whole file from a fragment. */
    static boolean isConfiguration(Sample sample) {
        return sample.code().startsWith("<clickhouse>");
    }

    /** Returns all the Java that the build compiles. */
    private static String sources(Path root) throws IOException {
        StringBuilder sources = new StringBuilder();
        for (String folder : List.of("examples/src", "query/src/main")) {
            try (Stream<Path> files = Files.walk(root.resolve(folder))) {
                for (Path file :
                        files.filter(path -> path.toString().endsWith(".java")).toList()) {
                    sources.append(withoutSpace(Files.readString(file)));
                }
            }
        }
        return sources.toString();
    }

    private static String withoutSpace(String code) {
        return code.replaceAll("\\s+", "");
    }

    private static void writeDataFiles() throws IOException {
        Files.writeString(Path.of("rows.csv"), "id,name\n1,one\n2,two\n");
        Path more = Files.createDirectory(Path.of("more"));
        try (OutputStream rows = new GZIPOutputStream(Files.newOutputStream(more.resolve("1.jsonl.gz")))) {
            rows.write("{\"id\": 3, \"name\": \"three\"}\n".getBytes(UTF_8));
        }
    }
}
