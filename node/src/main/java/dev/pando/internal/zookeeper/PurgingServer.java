package dev.pando.internal.zookeeper;

import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.seam.Disk;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.zookeeper.server.ZKDatabase;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.server.persistence.Util;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A server that deletes old snapshots and logs after each new snapshot. Left alone ZooKeeper keeps them all, and its
 * own purger prints to standard output.
 */
final class PurgingServer extends ZooKeeperServer {
    private static final Logger LOGGER = LoggerFactory.getLogger(PurgingServer.class);
    private static final int SNAPSHOTS_KEPT = 3;

    PurgingServer(File directory, int tickMillis) throws IOException {
        super(directory, directory, tickMillis);
    }

    /** ZooKeeper's own method ends the JVM if it cannot write, and does not sync what will stand in for the logs. */
    @Override
    public File takeSnapshot() throws IOException {
        FileTxnSnapLog files = getTxnLogFactory();
        ZKDatabase database = getZKDatabase();
        File snapshot = files.save(database.getDataTree(), database.getSessionWithTimeOuts(), /* syncSnap= */ true);
        try {
            purge(files);
        } catch (IOException | PandoException failure) {
            LOGGER.warn("Cannot delete ZooKeeper's old files", failure);
        }
        return snapshot;
    }

    private static void purge(FileTxnSnapLog files) throws IOException {
        List<File> newestFirst = files.findNValidSnapshots(SNAPSHOTS_KEPT);
        if (newestFirst.size() < SNAPSHOTS_KEPT) {
            return;
        }
        String oldestKept = newestFirst.get(SNAPSHOTS_KEPT - 1).getName();
        long horizon = Util.getZxidFromName(oldestKept, "snapshot");
        // A log is named for its first transaction, so one that starts before the horizon may reach past it.
        List<File> neededLogs = List.of(files.getSnapshotLogs(horizon));
        Disk disk = new JdkDisk();
        disk.syncDirectory(files.getSnapDir().toPath());
        for (String name : disk.list(files.getSnapDir().toPath())) {
            File file = new File(files.getSnapDir(), name);
            long zxid = Math.max(Util.getZxidFromName(name, "snapshot"), Util.getZxidFromName(name, "log"));
            if (zxid >= 0 && zxid < horizon && !neededLogs.contains(file)) {
                disk.delete(file.toPath());
            }
        }
    }
}
