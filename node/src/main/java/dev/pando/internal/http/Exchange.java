package dev.pando.internal.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;

/** One HTTP request and its response, used by one thread. The response ends when the handler returns. */
public interface Exchange {
    String method();

    /** Returns the decoded query parameters in their order. Of a repeated one, the last value counts. */
    Map<String, String> parameters();

    /** Returns a request header, whatever the case of its name. */
    Optional<String> header(String name);

    InputStream requestBody();

    /** Reads what is left of a refused request, up to 64 MiB. A client that is still sending would not see the refusal. */
    void drainRequest();

    /** Sets the status, which is 200 otherwise. It has no effect once the response is committed. */
    void setStatus(int status);

    /** Sets a response header, unless the response is committed. Line breaks in the value become spaces. */
    void setHeader(String name, String value);

    /** Returns the body. Up to 64 KiB are held back; more than that, or a flush, commits. Closing it does nothing. */
    OutputStream responseBody();

    /** Holds back more of the body than usual. */
    void holdBack(int bytes);

    /** Returns whether the status and the headers have been sent. */
    boolean isCommitted();

    /** Replaces the status and whatever body is held back with plain text. The response must not be committed. */
    void respond(int status, String text) throws IOException;

    /** Breaks the connection, dropping what was not flushed, so that the client cannot take the response for whole. */
    void abort();

    /** Answers the requests to a path, on many threads at once. */
    interface Handler {
        /** What this throws becomes status 500, or aborts a response that is committed. */
        void handle(Exchange exchange) throws IOException;
    }
}
