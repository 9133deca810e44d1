package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a node of its own. */
abstract class OpenNode {
    @TempDir
    Path directory;

    Pando db;

    @BeforeEach
    void open() {
        db = Pando.open(configure(Configuration.builder(directory).timeZone(ZoneOffset.UTC))
                .build());
    }

    @AfterEach
    void close() {
        db.close();
    }

    Configuration.Builder configure(Configuration.Builder builder) {
        return builder;
    }

    void reopen() {
        close();
        open();
    }

    /** Returns each row as its values with spaces between them. */
    List<String> rows(String sql, Object... parameters) {
        return db.query(sql, parameters).toList().stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .toList();
    }

    void assertRefused(String sql, ErrorCode code, String cause) {
        assertRefused(() -> db.execute(sql), code, cause);
    }

    static void assertRefused(Executable action, ErrorCode code, String cause) {
        PandoException error = assertThrows(PandoException.class, action);
        assertThat(error).hasMessageContaining(cause);
        assertThat(error.code()).as(error.getMessage()).isEqualTo(code);
    }
}
