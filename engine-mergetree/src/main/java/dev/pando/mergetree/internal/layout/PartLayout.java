package dev.pando.mergetree.internal.layout;

import dev.pando.core.column.Column;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.internal.execution.Workers;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One way to store the columns of a part. Layouts are found through {@link java.util.ServiceLoader}. */
public interface PartLayout {
    /** Returns the name by which tables choose this layout and parts record it. */
    String name();

    /** Returns the version of the bytes that this layout writes and reads. */
    int version();

    /**
     * Starts a part that has these columns, which are in order of id.
     *
     * @param codecs gives those that a column's definition asks for. A layout that applies them records them.
     */
    Writer newWriter(List<StoredColumn> columns, Function<StoredColumn, List<Algorithm>> codecs, PartOutput files);

    /** Prepares to read a part, without touching its files yet. The result is kept for as long as the part is. */
    Source open(List<StoredColumn> columns, Granules granules, PartInput files);

    /**
     * Returns the files that hold this column, if they hold nothing else and depend on no other column. A mutation
     * then takes the files of the columns that it leaves alone over as they are, and gives a writer only the others.
     */
    default Optional<List<String>> filesOf(StoredColumn column) {
        return Optional.empty();
    }

    /** Writes one part. */
    interface Writer {
        /** Appends granules. The number of workers, and how granules are split over calls, changes no byte. */
        void write(List<? extends Granule> granules, Workers workers);

        void finish();
    }

    /** One part, shared by all the threads that read it. */
    interface Source {
        Reader newReader();
    }

    /** Reads one part on one thread. */
    interface Reader {
        /**
         * Returns the values of a column in one granule, or fails, naming the file, if they are damaged.
         *
         * @param expectedEnd the granule before which the caller expects to stop, so far as reading ahead pays
         */
        Column read(StoredColumn column, int granule, int expectedEnd);
    }
}
