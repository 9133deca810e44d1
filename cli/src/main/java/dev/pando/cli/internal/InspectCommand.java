package dev.pando.cli.internal;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.seam.Disk;
import dev.pando.layout.ColumnStorage;
import dev.pando.layout.StoredColumn;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.lifecycle.LoosePart;
import dev.pando.mergetree.internal.part.PartReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "inspect",
        description = "Verifies a part, and shows its columns, encodings, sizes, index and checksums.")
final class InspectCommand implements Callable<Integer> {
    private static final int MOST_INDEX_ROWS = 20;

    private final Console console;

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(
            paramLabel = "PATH",
            description = "A part's folder, as system.parts or system.detached_parts names it.")
    private Path folder = Path.of("");

    @Option(names = "--jar", paramLabel = "FILE", description = "A jar with the part's layout.")
    private List<Path> jars = new ArrayList<>();

    InspectCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        OptionalInt elsewhere = ExtraJars.rerunWith(jars, requireNonNull(spec));
        if (elsewhere.isPresent()) {
            return elsewhere.getAsInt();
        }
        Disk disk = new JdkDisk();
        PartReport part = PartReport.ofVerified(
                disk,
                LoosePart.isSavedIn(disk, folder) ? LoosePart.open(disk, folder).directory() : folder);
        Granules granules = part.granules();
        console.print(
                "layout %s, version %d; %d rows in %d granules; partition %s%nchecksum %s; every file matches its hash%n"
                        .formatted(
                                part.layout(),
                                part.layoutVersion(),
                                granules.rows(0, granules.count()),
                                granules.count(),
                                part.partition().row(0),
                                part.checksum()));
        table(
                List.of("id", "column", "type", "bytes", "encoding (granules)"),
                IntStream.range(0, part.columns().size()).mapToObj(position -> {
                    StoredColumn column = part.columns().get(position);
                    Optional<ColumnStorage> storage = part.storage().apply(column);
                    return List.of(
                            column.id(),
                            part.names().get(position),
                            column.type(),
                            storage.map(known -> Long.toString(known.bytes())).orElse("-"),
                            storage.map(ColumnStorage::encoding).orElse("-"));
                }));
        table(
                List.of("granule", "rows", "primary key of its first row"),
                IntStream.rangeClosed(0, granules.count())
                        .filter(granule -> granule < MOST_INDEX_ROWS || granule >= granules.count() - 1)
                        .mapToObj(granule -> granule < granules.count()
                                ? List.of(
                                        granule,
                                        granules.rows(granule),
                                        part.primaryIndex().row(granule))
                                : List.of("last row", "", part.primaryIndex().row(granule))));
        table(
                List.of("file", "bytes", "hash", "kept"),
                part.files().stream()
                        .map(file -> List.of(
                                file.name(),
                                file.size(),
                                file.hash(),
                                file.isEmbedded() ? "inside part.pando" : "alone")));
        return 0;
    }

    private void table(List<String> header, Stream<List<?>> rows) throws IOException {
        List<List<String>> lines = Stream.concat(Stream.of(header), rows)
                .map(row -> row.stream().map(String::valueOf).toList())
                .toList();
        int[] widths = IntStream.range(0, header.size())
                .map(cell -> lines.stream()
                        .mapToInt(line -> line.get(cell).length())
                        .max()
                        .orElseThrow())
                .toArray();
        console.print(lines.stream()
                .map(line -> IntStream.range(0, widths.length)
                        .mapToObj(cell -> line.get(cell)
                                + " ".repeat(widths[cell] - line.get(cell).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .collect(Collectors.joining("\n", "\n", "\n")));
    }
}
