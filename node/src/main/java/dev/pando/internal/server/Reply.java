package dev.pando.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.internal.compression.Coding;
import dev.pando.internal.http.Exchange;
import dev.pando.internal.statement.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The response to one statement: its rows or its error, compressed as the client asked. One thread uses it. */
final class Reply implements AutoCloseable {
    private static final int BYTES_HELD_ON_REQUEST = 16 << 20;
    private static final int LONGEST_LATE_ERROR = 4096;
    private static final String MARKER = "__exception__\r\n";

    private final Exchange exchange;

    /** Tells an error that follows rows from rows that only look like one. */
    private final String tag;

    private boolean isFramed;
    private Optional<Coding> coding = Optional.empty();
    private int level = 1;
    private @Nullable Body body;

    Reply(Exchange exchange, Scheduler random) {
        this.exchange = exchange;
        this.tag = HexFormat.of().toHexDigits(random.randomLong());
        exchange.setHeader("X-ClickHouse-Exception-Tag", tag);
    }

    /** Puts whatever follows in ClickHouse's compressed frames. */
    void useFrames() {
        isFramed = true;
    }

    void send(Result result) throws IOException {
        QueryContext context = result.query().context();
        exchange.setHeader("Content-Type", result.format().contentType());
        exchange.setHeader("X-ClickHouse-Format", result.format().names().get(0));
        exchange.setHeader(
                "X-ClickHouse-Timezone",
                context.zone().normalized().equals(ZoneOffset.UTC)
                        ? "UTC"
                        : context.zone().getId());
        if (result.rows().isPresent()) {
            exchange.setHeader("X-ClickHouse-Summary", result.query().summary());
            if (context.get(HttpSettings.WAIT_END_OF_QUERY)) {
                exchange.holdBack(BYTES_HELD_ON_REQUEST);
            }
            coding = exchange.header("Accept-Encoding")
                    .filter(header -> context.get(HttpSettings.COMPRESSION))
                    .flatMap(Coding::accepted);
            level = context.get(HttpSettings.COMPRESSION_LEVEL).intValue();
            result.writeTo(open());
            end();
        }
        // Unless rows have been sent already, the summary is the final one.
        exchange.setHeader("X-ClickHouse-Summary", result.query().summary());
    }

    void fail(PandoException error) throws IOException {
        String message = error.getMessage() + "\n";
        if (body != null && exchange.isCommitted()) {
            failAfterRows(message, body.stream);
            return;
        }
        close();
        exchange.drainRequest();
        exchange.setHeader(
                "X-ClickHouse-Exception-Code", Integer.toString(error.code().number()));
        exchange.respond(statusOf(error.code()), "");
        open().write(message.getBytes(UTF_8));
        end();
    }

    /** Frees the compressors of a body that was not ended, and sends nothing of what they hold. */
    @Override
    public void close() throws IOException {
        if (body != null) {
            body.isCutOff = true;
            end();
        }
    }

    /** Clients that know the marker show the message. To the others, the broken connection is the error. */
    private void failAfterRows(String message, OutputStream stream) throws IOException {
        byte[] text = (message.length() > LONGEST_LATE_ERROR
                        ? message.substring(0, LONGEST_LATE_ERROR) + "\n"
                        : message)
                .getBytes(UTF_8);
        stream.write(("\r\n" + MARKER + tag + "\r\n").getBytes(UTF_8));
        stream.write(text);
        stream.write((text.length + " " + tag + "\r\n" + MARKER).getBytes(UTF_8));
        stream.flush();
        exchange.abort();
    }

    private OutputStream open() throws IOException {
        Body opened = new Body(exchange.responseBody());
        body = opened;
        if (coding.isPresent()) {
            exchange.setHeader("Content-Encoding", coding.get().token());
            opened.stream = coding.get().compressing(opened.stream, level);
        }
        if (isFramed) {
            opened.stream = Coding.FRAMES.compressing(opened.stream, level);
        }
        return opened.stream;
    }

    private void end() throws IOException {
        Body ended = requireNonNull(body);
        body = null;
        ended.isEnding = true;
        ended.stream.close();
    }

    private static int statusOf(ErrorCode code) {
        return switch (code) {
            case UNKNOWN_DATABASE,
                    UNKNOWN_TABLE,
                    UNKNOWN_IDENTIFIER,
                    UNKNOWN_FUNCTION,
                    UNKNOWN_TYPE,
                    UNKNOWN_STORAGE,
                    UNKNOWN_FORMAT,
                    UNKNOWN_SETTING -> 404;
            case SYNTAX_ERROR,
                    BAD_ARGUMENTS,
                    INCORRECT_DATA,
                    TYPE_MISMATCH,
                    DUPLICATE_COLUMN,
                    ILLEGAL_COLUMN,
                    TOO_BIG_AST -> 400;
            case REQUIRED_PASSWORD -> 401;
            case AUTHENTICATION_FAILED -> 403;
            case TIMEOUT_EXCEEDED -> 408;
            case NOT_IMPLEMENTED -> 501;
            default -> code.name().startsWith("CANNOT_PARSE_") ? 400 : 500;
        };
    }

    /** The bottom of a stack of compressors, whose top is {@code stream}. */
    private static final class Body extends OutputStream {
        private final OutputStream target;
        private OutputStream stream = this;
        private boolean isCutOff;

        /** A compressor flushes as it closes, which would send the headers before they are final. */
        private boolean isEnding;

        Body(OutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int value) throws IOException {
            if (!isCutOff) {
                target.write(value);
            }
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (!isCutOff) {
                target.write(bytes, offset, length);
            }
        }

        @Override
        public void flush() throws IOException {
            if (!isEnding) {
                target.flush();
            }
        }
    }
}
