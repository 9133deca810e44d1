package dev.pando.mergetree.internal.data;

import dev.pando.core.internal.definition.ColumnAssignment;
import dev.pando.mergetree.internal.state.Mutation;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a table of its own. */
abstract class PartsTestBase {
    TableOfParts table;

    @BeforeEach
    void openTable(@TempDir Path directory) {
        table = new TableOfParts(directory);
    }

    @AfterEach
    void closeTable() {
        table.close();
    }

    static Mutation.Command update(String column, String value, String condition) {
        return new Mutation.Update(List.of(new ColumnAssignment(column, value)), condition);
    }

    static Mutation.Command delete(String condition) {
        return new Mutation.Delete(condition);
    }
}
