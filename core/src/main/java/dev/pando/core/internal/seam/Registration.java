package dev.pando.core.internal.seam;

/** A listener or route that stays in place until it is closed. Closing twice is harmless. */
public interface Registration extends AutoCloseable {
    @Override
    void close();
}
