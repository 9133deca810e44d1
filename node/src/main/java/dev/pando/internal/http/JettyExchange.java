package dev.pando.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.NetworkChannel;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Fields;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

final class JettyExchange implements Exchange {
    private static final Logger LOG = LoggerFactory.getLogger(JettyExchange.class);
    private static final int FIRST_BUFFER_BYTES = 1024;
    private static final int BUFFER_BYTES = 64 * 1024;

    private static final long MOST_BYTES_TO_DRAIN = 64L << 20;

    private final Request request;
    private final Response response;
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final InputStream requestBody;
    private final ResponseBody responseBody = new ResponseBody();
    private boolean aborted;

    JettyExchange(Request request, Response response) {
        this.request = request;
        this.response = response;
        response.getHeaders().put("X-Content-Type-Options", "nosniff");
        this.requestBody = Content.Source.asInputStream(request);
        for (Fields.Field field : Request.extractQueryParameters(request, UTF_8)) {
            field.getValues().forEach(value -> parameters.put(field.getName(), value));
        }
    }

    @Override
    public String method() {
        return request.getMethod();
    }

    @Override
    public Map<String, String> parameters() {
        return Collections.unmodifiableMap(parameters);
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.ofNullable(request.getHeaders().get(name));
    }

    @Override
    public InputStream requestBody() {
        return requestBody;
    }

    @Override
    public void drainRequest() {
        try {
            byte[] buffer = new byte[16 * 1024];
            long drained = 0;
            for (int count = 0; count >= 0 && drained < MOST_BYTES_TO_DRAIN; count = requestBody.read(buffer)) {
                drained += count;
            }
        } catch (IOException e) {
            LOG.debug("The rest of a refused request cannot be read", e);
        }
    }

    @Override
    public void setStatus(int status) {
        if (!isCommitted()) {
            response.setStatus(status);
        }
    }

    @Override
    public void setHeader(String name, String value) {
        if (!isCommitted()) {
            response.getHeaders().put(name, value.replace('\r', ' ').replace('\n', ' '));
        }
    }

    @Override
    public OutputStream responseBody() {
        return responseBody;
    }

    @Override
    public void holdBack(int bytes) {
        responseBody.limit = Math.max(responseBody.limit, bytes);
    }

    @Override
    public boolean isCommitted() {
        return aborted || response.isCommitted();
    }

    @Override
    public void respond(int status, String text) throws IOException {
        if (isCommitted()) {
            throw new IllegalStateException("The response is committed");
        }
        setStatus(status);
        setHeader("Content-Type", "text/plain; charset=UTF-8");

        responseBody.held = 0;
        responseBody.write(text.getBytes(UTF_8));
    }

    @Override
    public void abort() {
        aborted = true;
        EndPoint endPoint = request.getConnectionMetaData().getConnection().getEndPoint();
        while (endPoint instanceof EndPoint.Wrapper tls) {
            endPoint = tls.unwrap();
        }
        // Without chunks, an orderly close is how a whole response ends. Only a reset tells the two apart.
        if (!hasChunks() && endPoint.getTransport() instanceof NetworkChannel socket) {
            try {
                socket.setOption(StandardSocketOptions.SO_LINGER, 0);
            } catch (IOException closed) {
                LOG.debug("The connection to abort is already closed", closed);
            }
        }
        endPoint.close();
    }

    /** Sends the end of the response. */
    void finish() throws IOException {
        responseBody.send(/* last= */ true);
    }

    private boolean hasChunks() {
        return request.getConnectionMetaData().getHttpVersion() == HttpVersion.HTTP_1_1;
    }

    private final class ResponseBody extends OutputStream {
        /** It grows to its full size, which most responses never need. */
        private byte[] buffer = new byte[FIRST_BUFFER_BYTES];

        private int held;
        private int limit = BUFFER_BYTES;

        @Override
        public void write(int value) throws IOException {
            makeRoom();
            buffer[held++] = (byte) value;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                makeRoom();
                int piece = Math.min(length - done, buffer.length - held);
                System.arraycopy(bytes, offset + done, buffer, held, piece);
                held += piece;
                done += piece;
            }
        }

        @Override
        public void flush() throws IOException {
            send(/* last= */ false);
        }

        private void makeRoom() throws IOException {
            if (held == limit) {
                flush();
            } else if (held == buffer.length) {
                buffer = Arrays.copyOf(buffer, Math.min(limit, 8 * held));
            }
        }

        void send(boolean last) throws IOException {
            if (aborted) {
                throw new IOException("The response was aborted");
            }
            if (!last && !isCommitted() && hasChunks()) {
                // Jetty would not use chunks for a client that sent "Connection: close".
                response.getHeaders().put(HttpHeader.TRANSFER_ENCODING, HttpHeaderValue.CHUNKED);
            }
            Content.Sink.write(response, last, ByteBuffer.wrap(buffer, 0, held));
            held = 0;
        }
    }
}
