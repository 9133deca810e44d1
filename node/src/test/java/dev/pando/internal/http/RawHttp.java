package dev.pando.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.Address;
import java.io.IOException;
import java.net.Socket;

/** Sends a request exactly as written, which no HTTP client would. */
final class RawHttp {
    private RawHttp() {}

    /** Returns all that the server sends until it closes the connection. */
    static String send(Address server, String body, String... head) throws IOException {
        try (Socket socket = new Socket(server.host(), server.port())) {
            socket.setSoTimeout(60_000);
            String request = String.join("\r\n", head) + "\r\nConnection: close\r\n\r\n" + body;
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
