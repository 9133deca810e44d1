package dev.pando.layout;

import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import java.util.List;
import java.util.Optional;

/**
 * One way to store the columns of a part, chosen by {@code SETTINGS part_layout = 'name'}. A layout is found through {@link
 * java.util.ServiceLoader}, has no state, and is called by any number of threads.
 */
public interface PartLayout {
    /** Returns the name by which tables choose this layout and parts record it. */
    String name();

    /** Returns the version of the bytes that this layout writes. A part of another version is refused. */
    int version();

    /** Starts a part. */
    Writer newWriter(PartSchema schema, PartOutput files);

    /** Prepares to read a part, best without touching its files yet. The result is kept for as long as the part is. */
    Source open(List<StoredColumn> columns, GranuleSizes granules, PartInput files);

    /**
     * Returns the files that hold this column, if they hold nothing else and depend on no other column. A mutation then takes
     * the files of the columns that it leaves alone over as they are, and gives a writer only the others.
     */
    default Optional<List<String>> filesOf(StoredColumn column) {
        return Optional.empty();
    }

    /**
     * Returns the rows of a folder in {@code detached/} that another program wrote in this layout, or nothing if it is of another.
     * Columns are matched with the table's by name, and the rows are sorted and written anew.
     */
    default Optional<BlockStream> readForeign(ForeignFolder folder) {
        return Optional.empty();
    }

    /** Writes one part, on one thread at a time. A failure abandons the part, and Pando deletes its files. */
    interface Writer {
        /** Appends granules. How they are split over calls, and the number of threads, must change no byte. */
        void write(List<? extends Granule> granules, Parallelism threads);

        /** Ends the part. Pando stores the keys itself, so only a format that has its own index needs them. */
        default void finish(PartKeys keys) {}
    }

    /** One part, shared by all the threads that read it. */
    interface Source {
        Reader newReader();

        /** Tells {@code system.parts_columns} how a column is stored, if it is stored apart from the others. */
        default Optional<ColumnStorage> describe(StoredColumn column) {
            return Optional.empty();
        }
    }

    /** Reads one part on one thread. */
    interface Reader {
        /**
         * Returns the values of a column in one granule, or fails, naming the file, if they are damaged. Filters, functions and GROUP
         * BY work on the entries of a {@link dev.pando.core.column.DictionaryColumn} without expanding it.
         *
         * @param expectedEnd the granule before which the caller expects to stop, so far as reading ahead pays
         */
        Column read(StoredColumn column, int granule, int expectedEnd);

        /**
         * As {@link #read}, for a caller that is done with the values before it borrows this column again. A layout may so decode every
         * granule into the same arrays.
         */
        default Column borrow(StoredColumn column, int granule, int expectedEnd) {
            return read(column, granule, expectedEnd);
        }

        /**
         * Returns false if the encoded data shows that a granule has no value within a range, so that no column of it need be read.
         * A scan asks this of the columns that its filter compares with constants.
         */
        default boolean mayContain(StoredColumn column, int granule, ValueRange range) {
            return true;
        }
    }
}
