package dev.pando.systemtests.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the replicas of a table by the bytes on their disks, not by the checksums that they report. */
record ReplicaFiles(List<Host> replicas, String table) {
    /** Waits until the replicas are at rest, and returns how many files each has. */
    int checkIdentical() {
        List<Map<String, String>> digests = new ArrayList<>();
        await().atMost(Deployment.PATIENCE)
                .pollInSameThread()
                .ignoreExceptionsInstanceOf(NoSuchFileException.class)
                .untilAsserted(() -> {
                    digests.clear();
                    List<String> position = restingPosition();
                    for (Host replica : replicas) {
                        digests.add(digestsOf(replica));
                    }
                    assertThat(restingPosition()).as("the log stands still").isEqualTo(position);
                });
        for (int i = 1; i < replicas.size(); i++) {
            assertThat(digests.get(i))
                    .as("the files of %s differ from those of %s", replicas.get(i), replicas.get(0))
                    .containsExactlyInAnyOrderEntriesOf(digests.get(0));
        }
        assertThat(digests.get(0)).isNotEmpty();
        return digests.get(0).size();
    }

    /** Returns the directory of each active part, by the part's name. */
    Map<String, Path> partsOf(Host replica) {
        return Reply.require(
                        replica, "SELECT name, path FROM system.parts WHERE active AND table = '%s'".formatted(table))
                .stream()
                .map(line -> line.split("\t", 2))
                .collect(Collectors.toMap(fields -> fields[0], fields -> Path.of(fields[1])));
    }

    private List<String> restingPosition() {
        List<String> positions = new ArrayList<>();
        for (Host replica : replicas) {
            assertThat(Reply.require(
                            replica, "SELECT * FROM system.replication_queue WHERE table = '%s'".formatted(table)))
                    .as("the queue of %s", replica)
                    .isEmpty();
            assertThat(Reply.require(replica, "SELECT * FROM system.mutations WHERE NOT is_done"))
                    .as("the mutations of %s", replica)
                    .isEmpty();
            positions.addAll(Reply.require(
                    replica, "SELECT log_pointer FROM system.replicas WHERE table = '%s'".formatted(table)));
        }
        assertThat(positions).as("the replicas' places in the log").containsOnly(positions.get(0));
        return positions;
    }

    private Map<String, String> digestsOf(Host replica) throws IOException, NoSuchAlgorithmException {
        Map<String, String> digests = new TreeMap<>();
        for (Map.Entry<String, Path> part : partsOf(replica).entrySet()) {
            try (Stream<Path> files = Files.list(part.getValue())) {
                for (Path file : files.toList()) {
                    digests.put(
                            part.getKey() + "/" + file.getFileName(),
                            HexFormat.of()
                                    .formatHex(
                                            MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file))));
                }
            }
        }
        return digests;
    }
}
