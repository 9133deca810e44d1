package dev.pando;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Files as people and spreadsheets save them give the rows of the clean file, or an error that says what to do. */
class SavedFilesTest extends OpenNode {
    private static final String STRUCTURE = "id UInt32, name String, born Date, is Bool";
    private static final String CLEAN = "id,name,born,is\n1,Zoë 😀,1990-03-25,true\n2,b,1985-12-01,false\n";
    private static final List<String> ROWS = List.of("1 Zoë 😀 1990-03-25 true", "2 b 1985-12-01 false");

    @Test
    void delimitedTextIsReadHoweverItWasSaved() throws IOException {
        List<String> variants = List.of(
                "\uFEFF" + CLEAN,
                CLEAN.strip(),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace(",", ";"),
                CLEAN.replace(",", "|"),
                CLEAN.replace(",", "\t"),
                CLEAN.replace(",", " , "),
                "sep=;\n" + CLEAN.replace(",", ";"),
                "\n" + CLEAN.replace("\n", "\n \n"),
                CLEAN.replace("\n", "\n,,,\n"),
                CLEAN.replace("\n", ",\n"),
                "People, by id\n\n" + CLEAN,
                "People,,,\n,,,\n" + CLEAN,
                CLEAN.replaceAll("[^,\n]+", "\"$0\""),
                CLEAN.replace("true", "TRUE")
                        .replace("1990-03-25", "25/03/1990")
                        .replace("1985-12-01", "01.12.1985"),
                CLEAN.replace("1990-03-25", "\"Mar 25, 1990\"").replace("1985-12-01", "1985/12/1"));
        for (String text : variants) {
            assertReadsAsClean("people.csv", text.getBytes(UTF_8));
        }
        for (String charset : List.of("UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "X-UTF-32LE-BOM")) {
            assertReadsAsClean("people.txt", CLEAN.replace(",", "\t").getBytes(charset));
        }
        assertReadsAsClean("people.tsv", CLEAN.getBytes(UTF_8));
        assertReadsAsClean(
                "people.tsv",
                CLEAN.replaceAll("[^,\n]+", "\"$0\"").replace(",", "\t").getBytes(UTF_8));
    }

    @Test
    void jsonIsReadHoweverItWasSaved() throws IOException {
        String first = "{\"id\": 1, \"name\": \"Zo\\u00eb \\ud83d\\ude00\", \"born\": \"1990-03-25\", \"is\": true}";
        String second = "{\"is\": false, \"born\": \"1 Dec 1985\", \"name\": \"b\", \"id\": 2,}";
        assertReadsAsClean("people.json", ("[" + first + "," + second + "]").getBytes(UTF_16));
        assertReadsAsClean("people.jsonl", ("\uFEFF" + first + "\r\n\r\n" + second).getBytes(UTF_8));
        assertReadsAsClean(
                "people.export",
                ("[\n" + first + ",\n" + second + "\n]\n")
                        .replace(", ", ",\n  ")
                        .getBytes(UTF_8));
    }

    @Test
    void namesMatchInAnyCaseAndOrder() {
        assertThat(read("CSV", "a UInt8, b String", "B,extra,A\nx,y,1.0")).containsExactly("1 x");
        assertThat(read("JSONEachRow", "a UInt8, b String", "{\"B\":\"x\",\"A\":1}"))
                .containsExactly("1 x");
        assertThat(read("CSVWithNames", "a UInt8", "A,a\n1,2")).containsExactly("2");
    }

    @Test
    void aDateThatReadsTwoWaysNeedsASetting() {
        assertUnread(
                "CSV",
                "a UInt8, d Date",
                "1,13/02/2024\n2,01/02/2024",
                "Line 2, column 2 (d Date): '01/02/2024' may have its day");
        db.execute("SET date_time_input_format = 'best_effort'");
        assertThat(read("CSV", "d Date", "01/02/2024")).containsExactly("2024-02-01");
        db.execute("SET date_time_input_format = 'best_effort_us'");
        assertThat(read("CSV", "d DateTime", "1/2/2024 3:04 PM")).containsExactly("2024-01-02T15:04:00Z");
    }

    @Test
    void whatCannotBeReadSurelyIsRefusedWithTheWayOut() {
        assertUnread("CSV", "a UInt8, b Float64", "1,N/A", "set format_csv_null_representation = 'N/A'");
        assertUnread("CSV", "a UInt8, b Float64", "a;b\n1;2,5", "Line 2, column 2 (b Float64): Cannot parse '2,5'");
        assertUnread("CSV", "a UInt32", "1.000", "Cannot parse '1.000'");
        assertUnread("CSV", "a UInt8, b UInt8", "Title\n1,2", "input_format_csv_skip_first_lines");
        assertUnread("JSON", "a UInt8", "{\"rows\": [{\"a\": 1}]}", "The first row has the keys [rows]");
        assertUnread("JSON", "a UInt8", "[{\"a\": 1},\n{\"a\": 2}", "The data ends inside an array");
        assertUnread("JSONEachRow", "a UInt8", "{\"a\": 1}\n{\"a\": 1, \"a\": 2}", "Line 2");
        assertUnread("JSONEachRow", "a String", "{\"a\": \"C:\\dir\"}", "a backslash is written twice");
        assertUnread("JSONEachRow", "a String", "{\"a\": " + "[".repeat(5000), "nested deeper than 1000");
    }

    @Test
    void settingsChangeHowTextIsRead() {
        assertThat(readWith("format_csv_null_representation = 'NA'", "NA,\"NA\""))
                .containsExactly("null NA");
        assertThat(readWith("format_csv_allow_single_quotes = 1", "1,'it''s, so'"))
                .containsExactly("1 it's, so");
        assertThat(readWith("input_format_csv_trim_whitespaces = 0", "1, x \r\n"))
                .containsExactly("1  x ");
        assertThat(readWith("input_format_csv_skip_first_lines = 2", "1,a\n2,b\n3,c"))
                .containsExactly("3 c");
        assertThat(readWith("input_format_csv_empty_as_default = 1", ",\n1,a")).containsExactly("null ", "1 a");
        assertThat(readWith("input_format_csv_allow_variable_number_of_columns = 1", "1\n2,b,c"))
                .containsExactly("1 ", "2 b");
        assertThat(readWith("input_format_allow_errors_ratio = 0.4", "1,a\n2,b\nx,c\n4,d"))
                .containsExactly("1 a", "2 b", "4 d");
        assertRefused(
                () -> readWith("input_format_allow_errors_num = 1", "x,a\n2,b\ny,c"),
                ErrorCode.CANNOT_PARSE_TEXT,
                "Line 3 (bad row 2");
        assertRefused(
                () -> readWith("input_format_csv_detect_header = 0", "a,b"), ErrorCode.CANNOT_PARSE_TEXT, "Line 1");
        assertRefused(
                () -> readWith("input_format_null_as_default = 0", "1,\\N"),
                ErrorCode.CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN,
                "column 2");
    }

    @Test
    void inferenceLosesNoDigits() {
        assertThat(rows("SELECT * FROM format(CSV, ?)", "01234,99999999999999999999999,-1\n2,3,18446744073709551615"))
                .containsExactly("01234 99999999999999999999999 -1", "2 3 18446744073709551615");
        assertThat(rows("SELECT c1, a FROM format(CSV, ?)", ",a\n0,x")).containsExactly("0 x");
        assertThat(rows("SELECT * FROM format(JSONEachRow, ?)", "{\"a\":[1,\"x\"],\"b\":{\"c\":1}} {\"b\":2}"))
                .containsExactly("[1, x] {\"c\":1}", "[] 2");
    }

    private void assertReadsAsClean(String name, byte[] contents) throws IOException {
        String path = Files.write(directory.resolve(name), contents).toString();
        String shown = new String(contents, UTF_8);
        assertThat(rows("SELECT * FROM file(?, auto, ?)", path, STRUCTURE))
                .as(shown)
                .isEqualTo(ROWS);
        assertThat(rows("SELECT id, name, born, `is` FROM file(?)", path))
                .as(shown)
                .isEqualTo(ROWS);
    }

    private List<String> read(String format, String structure, String text) {
        return rows("SELECT * FROM format(?, ?, ?)", format, structure, text);
    }

    private List<String> readWith(String setting, String text) {
        return rows("SELECT * FROM format(CSV, 'a Nullable(UInt8), b String', ?) SETTINGS " + setting, text);
    }

    private void assertUnread(String format, String structure, String text, String cause) {
        assertThatThrownBy(() -> read(format, structure, text))
                .isInstanceOf(PandoException.class)
                .hasMessageContaining(cause);
    }
}
