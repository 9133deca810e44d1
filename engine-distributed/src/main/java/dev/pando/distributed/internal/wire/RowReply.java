package dev.pando.distributed.internal.wire;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.type.Field;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query on their way to another node: a byte before each frame, and one alone while there is none to send.
 * So the reader can tell a slow query from a dead node, and the writer learns soon that the reader has left.
 */
final class RowReply {
    private static final int HEARTBEAT = 0;
    private static final int FRAME = 1;
    private static final int END = 2;
    private static final Duration HEARTBEAT_INTERVAL = Duration.ofMillis(200);

    private final OutputStream out;
    private final QueryContext context;

    /** Guards the stream. */
    private final Monitor monitor;

    private boolean isOver;

    private RowReply(OutputStream out, QueryContext context) {
        this.out = out;
        this.context = context;
        this.monitor = context.scheduler().newMonitor();
    }

    /** Runs a query and writes its rows. It is cancelled if the reader leaves. */
    static void write(Supplier<BlockStream> query, OutputStream out, QueryContext context, Clock clock) {
        RowReply reply = new RowReply(out, context);
        Scheduler.Task<Boolean> heart = context.scheduler().run("heartbeat", () -> reply.beat(clock));
        try (BlockStream blocks = query.get()) {
            for (Block block = blocks.next(); block != null; block = blocks.next()) {
                reply.send(FRAME, BlockFrames.frame(block));
            }
        } finally {
            reply.monitor.update(() -> reply.isOver = true);
            heart.join();
        }
        reply.send(END, new byte[0]);
    }

    /** Returns the rows that {@link #write} wrote. Closing them closes {@code in}. */
    static BlockStream read(InputStream in, List<Field> fields, QueryContext context) {
        return new BlockStream() {
            private boolean isAtEnd;

            @Override
            public List<Field> fields() {
                return fields;
            }

            @Override
            public @Nullable Block next() {
                try {
                    while (!isAtEnd) {
                        context.checkNotCancelled();
                        switch (in.read()) {
                            case HEARTBEAT -> {}
                            case FRAME -> {
                                return BlockFrames.read(in);
                            }
                            case END -> {
                                isAtEnd = true;
                                // Reading the end lets the transport check it, and use the connection again.
                                in.transferTo(OutputStream.nullOutputStream());
                            }
                            default -> throw new IOException("it has no end");
                        }
                    }
                    return null;
                } catch (IOException e) {
                    throw cutShort(e);
                }
            }

            @Override
            public void close() {
                try {
                    in.close();
                } catch (IOException e) {
                    throw cutShort(e);
                }
            }
        };
    }

    static PandoException cutShort(IOException cause) {
        return new PandoException(ErrorCode.NETWORK_ERROR, "The reply to a query was cut short: " + cause, cause);
    }

    private void beat(Clock clock) {
        try {
            while (!monitor.awaitUntil(() -> isOver, clock.deadline(HEARTBEAT_INTERVAL))) {
                send(HEARTBEAT, new byte[0]);
            }
        } catch (PandoException readerHasLeft) {
            context.control().cancel();
        }
    }

    private void send(int kind, byte[] bytes) {
        monitor.run(() -> {
            try {
                out.write(kind);
                out.write(bytes);
                if (kind == HEARTBEAT) {
                    out.flush();
                }
            } catch (IOException e) {
                throw cutShort(e);
            }
        });
    }
}
