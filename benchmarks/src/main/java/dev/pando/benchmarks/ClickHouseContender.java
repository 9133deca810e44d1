package dev.pando.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.internal.text.Quoting;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;

/** ClickHouse as chDB, in a Node.js process, on as many threads as Pando and with its result caches off. */
final class ClickHouseContender implements Contender {
    private final Process process;
    private final BufferedReader replies;

    ClickHouseContender(Workload workload, Path directory) throws IOException {
        process = new ProcessBuilder(
                        "node", workload.benchmarks().resolve("clickhouse.js").toString(), directory.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        replies = process.inputReader(UTF_8);
        int threads = Runtime.getRuntime().availableProcessors();
        run(
                "SET max_threads = %d, max_insert_threads = %d, async_insert = 0, use_query_cache = 0, use_query_condition_cache = 0"
                        .formatted(threads, threads));
    }

    @Override
    public Answer run(String sql) throws IOException {
        process.getOutputStream()
                .write((Base64.getEncoder().encodeToString(sql.getBytes(UTF_8)) + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        String line = replies.readLine();
        if (line == null) {
            throw new IOException("ClickHouse has ended during " + sql);
        }
        String[] reply = line.split(" ", -1);
        String text = new String(Base64.getDecoder().decode(reply[2]), UTF_8);
        if (!reply[0].equals("ok")) {
            throw new IOException("ClickHouse refuses %s: %s".formatted(sql, text));
        }
        return Answer.after(Long.parseLong(reply[1]), text);
    }

    @Override
    public Answer load(String table, Path file, String format) throws IOException {
        return run("INSERT INTO %s FROM INFILE %s FORMAT %s"
                .formatted(table, Quoting.string(file.toAbsolutePath().toString()), format));
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }
}
