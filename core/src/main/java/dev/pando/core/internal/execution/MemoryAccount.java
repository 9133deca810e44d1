package dev.pando.core.internal.execution;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts the memory that some work holds, against its own limit and those of the accounts above it. The figures are
 * estimates of the large structures: hash tables, sorted rows and aggregate states. Any thread may use it.
 */
public final class MemoryAccount {
    private final @Nullable MemoryAccount parent;
    private final long limit;
    private final String limitName;
    private final AtomicLong used = new AtomicLong();
    private final AtomicLong peak = new AtomicLong();
    private final PagePool<long[]> longPages;
    private final PagePool<byte[]> bytePages;

    private MemoryAccount(@Nullable MemoryAccount parent, long limit, String limitName) {
        this.parent = parent;
        this.limit = limit == 0 ? Long.MAX_VALUE : limit;
        this.limitName = limitName;
        this.longPages =
                parent != null ? parent.longPages : new PagePool<>(() -> new long[PagePool.PAGE_BYTES / Long.BYTES]);
        this.bytePages = parent != null ? parent.bytePages : new PagePool<>(() -> new byte[PagePool.PAGE_BYTES]);
    }

    /** Returns the account of a whole node. A limit of 0 is none. */
    public static MemoryAccount ofNode(long limit) {
        return new MemoryAccount(null, limit, "the node's memory budget");
    }

    /** Returns an account whose bytes count here too. */
    public MemoryAccount child(long childLimit, String childLimitName) {
        return new MemoryAccount(this, childLimit, childLimitName);
    }

    public MemoryAccount node() {
        return parent == null ? this : parent.node();
    }

    /** Returns the node's pool. Whoever takes a page counts it. */
    public PagePool<long[]> longPages() {
        return longPages;
    }

    /** Returns the node's pool. Whoever takes a page counts it. */
    public PagePool<byte[]> bytePages() {
        return bytePages;
    }

    public long used() {
        return used.get();
    }

    public long peak() {
        return peak.get();
    }

    /** Returns how much more may be counted before this account, or one above it, is at its limit. */
    public long available() {
        return Math.min(limit - used(), parent == null ? Long.MAX_VALUE : parent.available());
    }

    /** Returns whether over half of the limit is used, so that work which can spill to disk should. */
    public boolean isTight() {
        return used() > limit / 2;
    }

    /** Counts more bytes, or fewer. Past a limit it fails with MEMORY_LIMIT_EXCEEDED, and counts nothing. */
    public void add(long bytes) {
        long total = used.addAndGet(bytes);
        try {
            if (bytes > 0 && total > limit) {
                throw new PandoException(
                        ErrorCode.MEMORY_LIMIT_EXCEEDED,
                        "Memory limit exceeded: %d bytes would be in use, but %s is %d"
                                .formatted(total, limitName, limit));
            }
            if (parent != null) {
                parent.add(bytes);
            }
        } catch (PandoException e) {
            used.addAndGet(-bytes);
            throw e;
        }
        peak.accumulateAndGet(total, Math::max);
    }

    /** Gives back all that is counted. */
    public void release() {
        long bytes = used.getAndSet(0);
        if (parent != null) {
            parent.add(-bytes);
        }
    }

    /** Starts to count one structure, at 0 bytes. */
    public Reservation reserve() {
        return new Reservation();
    }

    /** The size of one structure. It belongs to one thread at a time. */
    public final class Reservation {
        private long bytes;

        private Reservation() {}

        public long bytes() {
            return bytes;
        }

        public void resize(long newBytes) {
            add(newBytes - bytes);
            bytes = newBytes;
        }
    }
}
