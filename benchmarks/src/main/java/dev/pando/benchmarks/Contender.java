package dev.pando.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/** An engine under measurement. It times each statement itself, in its own process, with the rows made into text. */
interface Contender extends AutoCloseable {
    Answer run(String sql) throws IOException;

    /** Inserts the rows of a file. */
    Answer load(String table, Path file, String format) throws IOException;

    @Override
    void close() throws IOException;

    /** A statement's rows as TabSeparated, and how long it took. */
    record Answer(String rows, double milliseconds) {
        static Answer after(long nanos, String rows) {
            return new Answer(rows, (double) nanos / 1e6);
        }
    }
}
