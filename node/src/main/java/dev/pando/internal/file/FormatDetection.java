package dev.pando.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.query.internal.format.Formats;
import dev.pando.query.internal.format.scan.TextEncoding;
import dev.pando.query.internal.syntax.Statement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Tells a format from a file's extension, or else from its first bytes. */
public final class FormatDetection {
    private static final int HEAD_BYTES = 4096;

    private FormatDetection() {}

    /** Returns the format whose name is the extension. */
    private static Optional<String> byName(String fileName, Formats formats) {
        String extension = Compression.formatExtensionOf(fileName);
        return switch (extension.toLowerCase(Locale.ROOT)) {
            case "bin" -> Optional.of("RowBinary");
            case "parquet", "avro", "orc", "arrow", "xml" -> Optional.of(extension);
            default -> Optional.of(extension).filter(formats::has);
        };
    }

    /** Returns the format to write a file in. A default that is meant for a terminal, or for no output, does not count. */
    public static String forOutput(String fileName, Formats formats, String defaultFormat) {
        return byName(fileName, formats)
                .orElse(defaultFormat.matches("Null|PrettyCompact") ? "TabSeparated" : defaultFormat);
    }

    /** Returns the format of the files that FROM INFILE has found, or fails if there are none. */
    public static String forInsert(Statement.InsertFile insert, List<DataSource> files, Formats formats) {
        if (files.isEmpty()) {
            throw new PandoException(
                    ErrorCode.FILE_DOESNT_EXIST,
                    "No file matches " + Quoting.string(insert.file().path()));
        }
        return Objects.requireNonNullElseGet(insert.format(), () -> of(files.get(0), formats));
    }

    public static String of(DataSource source, Formats formats) {
        return byName(source.name(), formats).orElseGet(() -> {
            try (InputStream data = source.open()) {
                return byContent(data.readNBytes(HEAD_BYTES));
            } catch (IOException | PandoException e) {
                throw source.failure(e);
            }
        });
    }

    private static String byContent(byte[] head) throws IOException {
        if (new String(head, ISO_8859_1).startsWith("PAR1")) {
            return "Parquet";
        }
        String text = new String(
                        TextEncoding.asUtf8(new ByteArrayInputStream(head)).readNBytes(HEAD_BYTES / 8), ISO_8859_1)
                .stripLeading();
        if (text.matches("(?s)\\{\\s*[\"}].*|\\[\\s*[\\[{].*")) {
            return "JSON";
        }
        if (text.matches("(?s)[\\x01-\\x08].*|[^\\n]*\\x00.*")) {
            throw new PandoException(
                    ErrorCode.CANNOT_DETECT_FORMAT,
                    "The data is not text, and the name does not tell its format; give the format");
        }
        String line = text.lines().findFirst().orElse("");
        if (line.contains("\t")) {
            return "TabSeparated";
        }
        return line.matches("\\[.*]")
                ? "JSONCompactEachRow"
                : line.matches("\\(.*\\)[,;]?|\\(.*\\),\\s*\\(.*") ? "Values" : "CSV";
    }
}
