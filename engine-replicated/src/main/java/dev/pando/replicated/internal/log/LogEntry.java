package dev.pando.replicated.internal.log;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import java.util.List;

/** One slot of the log: the items that one writer appended together. */
public final class LogEntry {
    private static final Envelope FORMAT = new Envelope("PLOG", 1);

    private final byte[] bytes;
    private final LogPosition previous;
    private final LogPosition position;
    private final List<byte[]> items;

    private LogEntry(byte[] bytes, LogPosition previous, List<byte[]> items) {
        this.bytes = bytes;
        this.previous = previous;
        this.position = new LogPosition(previous.index() + 1, Hash128.of(bytes));
        this.items = items;
    }

    /**
     * Makes the entry that would follow {@code previous}.
     *
     * @param nonce a random number, so that two writers of equal items can tell whose entry got the slot
     */
    public static LogEntry after(LogPosition previous, long nonce, List<byte[]> items) {
        byte[] bytes = FORMAT.seal(out -> {
            previous.write(out);
            out.writeLong(nonce);
            out.writeList(items, out::writeBytes);
        });
        return new LogEntry(bytes, previous, List.copyOf(items));
    }

    public static LogEntry decode(byte[] bytes, Object source) {
        ByteReader in = FORMAT.open(bytes, source);
        LogPosition previous = LogPosition.read(in);
        in.skip(Long.BYTES);
        return new LogEntry(bytes, previous, in.readList(in::readBytes));
    }

    public byte[] bytes() {
        return bytes;
    }

    public LogPosition previous() {
        return previous;
    }

    public LogPosition position() {
        return position;
    }

    public List<byte[]> items() {
        return items;
    }
}
