package dev.pando.internal.http;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Transport;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The serving end of one route: checks a request, and frames what the handler makes of it. */
final class PeerRoute implements Exchange.Handler {
    private static final Logger LOG = LoggerFactory.getLogger(PeerRoute.class);

    private final PeerProtocol protocol;
    private final String path;
    private final Transport.Handler handler;

    PeerRoute(PeerProtocol protocol, String path, Transport.Handler handler) {
        this.protocol = protocol;
        this.path = path;
        this.handler = handler;
    }

    @Override
    public void handle(Exchange exchange) throws IOException {
        exchange.setHeader(PeerProtocol.VERSION_HEADER, PeerProtocol.VERSION);
        long length = exchange.header("Content-Length").map(Long::parseLong).orElse(-1L);
        String version = exchange.header(PeerProtocol.VERSION_HEADER).orElse("none");
        String checksum = exchange.header(PeerProtocol.CHECKSUM_HEADER).orElse("");
        String signature = exchange.header(PeerProtocol.SIGNATURE_HEADER).orElse("");
        if (!exchange.method().equals("POST")) {
            exchange.setHeader("Allow", "POST");
            exchange.respond(405, "Peers are called with POST");
        } else if (length < 0) {
            exchange.respond(411, "A request must state its length");
        } else if (length > PeerProtocol.MAX_REQUEST_BYTES) {
            exchange.respond(413, "A request of %d bytes is over the limit of 1 GiB".formatted(length));
        } else if (!version.equals(PeerProtocol.VERSION)) {
            refuse(
                    exchange,
                    PeerProtocol.WRONG_VERSION_STATUS,
                    "This node speaks version %s of the peer protocol, not %s"
                            .formatted(PeerProtocol.VERSION, version));
        } else if (!protocol.isSigned(path, checksum, signature)) {
            refuse(exchange, PeerProtocol.WRONG_SECRET_STATUS, "The two nodes do not have the same secret");
        } else {
            byte[] request = new byte[(int) length];
            if (exchange.requestBody().readNBytes(request, 0, request.length) == length
                    && PeerProtocol.checksum(request).equals(checksum)) {
                answer(request, exchange);
            } else {
                exchange.respond(400, "The request is damaged: its checksum does not match");
            }
        }
    }

    private static void refuse(Exchange exchange, int status, String reason) throws IOException {
        exchange.drainRequest();
        exchange.respond(status, reason);
    }

    private void answer(byte[] request, Exchange exchange) throws IOException {
        exchange.setHeader("Content-Type", "application/octet-stream");
        FrameWriter reply = new FrameWriter(exchange.responseBody());
        try {
            handler.handle(request, reply);
        } catch (IOException | RuntimeException | Error failure) {
            PandoException error = PeerProtocol.asError(failure);
            if (error.code() == ErrorCode.LOGICAL_ERROR) {
                LOG.warn("The handler of {} failed", path, failure);
            }
            reply.fail(error);
            return;
        }
        reply.finish();
    }
}
