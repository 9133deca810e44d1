package dev.pando.systemtests.released;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.seam.Keeper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * The files of some nodes and the contents of their ZooKeeper. A file's name starts with its node's, a directory's ends
 * with a slash, and that of a node in ZooKeeper is its path.
 */
record Snapshot(NavigableMap<String, byte[]> entries) {
    private static final String ZOOKEEPER = "zookeeper.tsv";

    Snapshot() {
        this(new TreeMap<>());
    }

    static Snapshot read(Path zip) throws IOException {
        Snapshot snapshot = new Snapshot();
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(zip))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                snapshot.entries.put(entry.getName(), in.readAllBytes());
            }
        }
        new String(snapshot.entries.remove(ZOOKEEPER), UTF_8)
                .lines()
                .map(line -> line.split("\t", -1))
                .forEach(node -> snapshot.entries.put(node[0], HexFormat.of().parseHex(node[1])));
        return snapshot;
    }

    void write(Path zip) throws IOException {
        NavigableMap<String, byte[]> files = new TreeMap<>(entries);
        files.keySet().removeIf(name -> name.startsWith("/"));
        StringBuilder nodes = new StringBuilder();
        under("/")
                .forEach((path, bytes) -> nodes.append(path)
                        .append('\t')
                        .append(HexFormat.of().formatHex(bytes))
                        .append('\n'));
        files.put(ZOOKEEPER, nodes.toString().getBytes(UTF_8));
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                out.putNextEntry(entry);
                out.write(file.getValue());
            }
        }
    }

    Snapshot copy() {
        return new Snapshot(new TreeMap<>(entries));
    }

    NavigableMap<String, byte[]> under(String prefix) {
        return entries.subMap(prefix, true, prefix + Character.MAX_VALUE, false);
    }

    /** Adds all that is in a directory, but for reserves, which are filler. */
    void addFiles(Disk disk, Path directory, String prefix) {
        for (String name : disk.list(directory)) {
            Path path = directory.resolve(name);
            if (disk.isDirectory(path)) {
                entries.put(prefix + name + "/", new byte[0]);
                addFiles(disk, path, prefix + name + "/");
            } else if (!name.equals("reserve")) {
                entries.put(prefix + name, DurableFiles.read(disk, path));
            }
        }
    }

    void addNodes(Keeper keeper, String path) {
        keeper.read(path).ifPresent(bytes -> entries.put(path, bytes));
        keeper.children(path).orElse(List.of()).forEach(child -> addNodes(keeper, path + "/" + child));
    }

    void restoreFiles(String node, Disk disk, Path directory) {
        DurableFiles.createDirectories(disk, directory);
        under(node + "/").forEach((name, bytes) -> {
            Path path = directory.resolve(name.substring(node.length() + 1));
            if (name.endsWith("/")) {
                disk.createDirectory(path);
            } else {
                try (Disk.WritableFile file = disk.create(path)) {
                    file.write(bytes, 0, bytes.length);
                }
            }
        });
    }

    void restoreNodes(Keeper keeper) {
        List<Keeper.Operation> creations = new ArrayList<>();
        under("/").forEach((path, bytes) -> creations.add(Keeper.Create.persistent(path, bytes)));
        if (!creations.isEmpty()) {
            assertThat(keeper.transact(creations)).isEmpty();
        }
    }

    /** Returns the names that only one of the two has, or whose bytes differ. */
    List<String> differences(Snapshot other) {
        return Stream.concat(entries.keySet().stream(), other.entries.keySet().stream())
                .distinct()
                .filter(name -> !Arrays.equals(entries.get(name), other.entries.get(name)))
                .toList();
    }

    /** Returns the name of a table's directory, whose id follows the table's name in the catalog. */
    String directoryOf(String node, String table) {
        byte[] catalog = entries.get(node + "/catalog");
        String text = new String(catalog, ISO_8859_1);
        String name = (char) table.length() + table;
        return IntStream.range(0, catalog.length - name.length() - 16)
                .filter(at -> text.startsWith(name, at))
                .mapToObj(at ->
                        "%s/tables/%s/".formatted(node, Hash128.read(new ByteReader(catalog, at + name.length(), 16))))
                .filter(entries::containsKey)
                .findFirst()
                .orElseThrow();
    }
}
