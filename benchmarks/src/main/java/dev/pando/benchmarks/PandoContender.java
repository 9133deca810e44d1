package dev.pando.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.Pando;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Pando node in this JVM, with its default settings: it syncs every write to disk. */
record PandoContender(Pando node) implements Contender {
    @Override
    public Answer run(String sql) throws IOException {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        long start = System.nanoTime();
        node.runScript(sql, rows, "TabSeparated");
        return Answer.after(System.nanoTime() - start, rows.toString(UTF_8));
    }

    @Override
    public Answer load(String table, Path file, String format) throws IOException {
        long start = System.nanoTime();
        try (InputStream data = Files.newInputStream(file)) {
            node.load("INSERT INTO " + table + " FORMAT " + format, data);
        }
        return Answer.after(System.nanoTime() - start, "");
    }

    @Override
    public void close() {
        node.close();
    }
}
