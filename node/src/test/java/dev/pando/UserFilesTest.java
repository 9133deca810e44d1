package dev.pando;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserFilesTest extends OpenNode {
    @TempDir
    Path files;

    @Override
    Configuration.Builder configure(Configuration.Builder builder) {
        return builder.httpPort(0).userFilesDirectory(files.resolve("shared"));
    }

    @Test
    void aResultComesBackFromAFileWhoseNameTellsItsFormatAndCompression() throws IOException {
        for (String name : List.of("a.csv.gz", "a.jsonl.zst", "a.JSON", "a.native", "a.tsv")) {
            db.execute("SELECT number AS n, [number] AS list FROM numbers(3) INTO OUTFILE ?", path(name));
            assertThat(rows("SELECT * FROM file(?)", path(name))).as(name).containsExactly("0 [0]", "1 [1]", "2 [2]");
        }
        try (InputStream unpacked = new GZIPInputStream(Files.newInputStream(files.resolve("a.csv.gz")))) {
            assertThat(unpacked).hasContent("0,\"[0]\"\n1,\"[1]\"\n2,\"[2]\"\n");
        }
    }

    @Test
    void aFileIsReplacedOrExtendedOnlyOnRequestAndNeverByAFailure() {
        String file = "'" + path("a.csv.gz") + "'";
        String failing = "SELECT throwIf(number = 200000) FROM numbers(200001) INTO OUTFILE ";
        db.execute("SELECT 1 INTO OUTFILE " + file);
        assertRefused("SELECT 2 INTO OUTFILE " + file, ErrorCode.FILE_ALREADY_EXISTS, "TRUNCATE");
        db.execute("SELECT 2 INTO OUTFILE " + file + " APPEND");
        db.execute("SELECT c1 * 10 FROM file(" + file + ") INTO OUTFILE " + file + " TRUNCATE");
        assertRefused(failing + file + " APPEND", ErrorCode.FUNCTION_THROW_IF_VALUE_IS_NON_ZERO, "");
        assertRefused(failing + file + " TRUNCATE", ErrorCode.FUNCTION_THROW_IF_VALUE_IS_NON_ZERO, "");

        assertThat(rows("SELECT * FROM file(" + file + ")")).containsExactly("10", "20");
        assertThat(files.toFile().list()).containsExactly("a.csv.gz");
    }

    @Test
    void globsFindFilesInTheOrderOfTheirNames() throws IOException {
        for (String name : List.of("d08.csv", "d10.csv", "e.csv", "x/y/d.csv", "{odd}.csv")) {
            write(name, "1");
        }
        assertThat(namesOf("d*.csv")).containsExactly("d08.csv", "d10.csv");
        assertThat(namesOf("d{07..09}.csv")).containsExactly("d08.csv");
        assertThat(namesOf("{e,d1?}.csv")).containsExactly("d10.csv", "e.csv");
        assertThat(namesOf("**/?.csv")).containsExactly("e.csv", "d.csv");
        assertThat(namesOf("{odd}.csv")).containsExactly("{odd}.csv");
        assertThat(namesOf("none*")).isEmpty();
        assertRefused(() -> namesOf("{e,f}.csv"), ErrorCode.FILE_DOESNT_EXIST, "f.csv");
        assertRefused(() -> namesOf("x"), ErrorCode.CANNOT_OPEN_FILE, "is a directory");
        assertRefused(() -> namesOf("{1..999}{1..999}"), ErrorCode.BAD_ARGUMENTS, "at most");
    }

    @Test
    void aTableIsMadeFromAFileAndLoadedFromOthersWhollyOrNotAtAll() throws IOException {
        write("a.csv", "id,name\n1,a\n");
        write("b1.csv", "name,id\nb,2\n");
        write("b2.csv", "3,c\nfour,d\n");
        db.execute("CREATE TABLE t ENGINE = MergeTree ORDER BY tuple() AS SELECT * FROM file(?)", path("a.csv"));

        assertRefused(
                () -> db.execute("INSERT INTO t FROM INFILE ?", path("b*.csv")),
                ErrorCode.CANNOT_PARSE_TEXT,
                "b2.csv: Line 2, column 1");
        db.execute("INSERT INTO t FROM INFILE ? FORMAT CSVWithNames", path("b1.csv"));

        assertThat(rows("SELECT id + 1, name FROM t ORDER BY id")).containsExactly("2 a", "3 b");
    }

    @Test
    void aCompressedFileThatIsCutShortIsRefused() throws IOException {
        for (String name : List.of("a.tsv.gz", "a.tsv.zst")) {
            db.execute("SELECT * FROM numbers(1000) INTO OUTFILE ?", path(name));
            byte[] whole = Files.readAllBytes(files.resolve(name));
            Files.write(files.resolve(name), Arrays.copyOf(whole, whole.length - 2));
            assertRefused(
                    () -> db.execute("SELECT * FROM file(?, TSV, 'n UInt64')", path(name)),
                    ErrorCode.CANNOT_DECOMPRESS,
                    name);
        }
    }

    @Test
    void aClientOverHttpReadsOneFolderAndWritesNothing() throws Exception {
        write("shared/open.csv", "1");
        write("secret.csv", "2");
        db.execute("CREATE TABLE t (n UInt8) ORDER BY n");
        db.execute("CREATE VIEW v AS SELECT * FROM file(?)", path("secret.csv"));

        assertThat(post("SELECT * FROM file('*.csv')")).isEqualTo("1\n");
        for (String outside : List.of(
                path("secret.csv"), "../secret.csv", "{open,../secret}.csv", ".{.,}/secret.csv", "*/../../s*")) {
            assertThat(post("SELECT * FROM file('" + outside + "')"))
                    .as(outside)
                    .contains("DATABASE_ACCESS_DENIED");
        }
        assertThat(post("SELECT * FROM v")).contains("DATABASE_ACCESS_DENIED");
        assertThat(post("INSERT INTO t FROM INFILE 'open.csv'")).contains("FROM INFILE is not allowed over HTTP");
        assertThat(post("SELECT 1 INTO OUTFILE 'new.csv'")).contains("INTO_OUTFILE_NOT_ALLOWED");
        assertThat(files.resolve("shared").toFile().list()).containsExactly("open.csv");
    }

    private List<String> namesOf(String pattern) {
        return rows("SELECT _file FROM file(?, CSV, 'n UInt8')", files + "/" + pattern);
    }

    private String path(String name) {
        return files + "/" + name;
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(files.resolve(name).getParent());
        Files.writeString(files.resolve(name), text);
    }

    private String post(String sql) throws IOException {
        HttpURLConnection request = (HttpURLConnection)
                URI.create("http://" + db.address().orElseThrow() + "/").toURL().openConnection();
        request.setDoOutput(true);
        request.getOutputStream().write(sql.getBytes(UTF_8));
        try (InputStream body =
                request.getResponseCode() == 200 ? request.getInputStream() : request.getErrorStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }
}
