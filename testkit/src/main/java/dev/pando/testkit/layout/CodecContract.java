package dev.pando.testkit.layout;

/** What makes a codec correct, for each type that it takes. Extend it in a test class, as with {@link PartLayoutContract}. */
public abstract class CodecContract extends StorageContract {
    protected CodecContract() {}

    /** Returns what stands in the parentheses of a {@code CODEC} clause, such as {@code Shuffle(4), LZ4}. */
    protected abstract String codec();

    @Override
    final String settings() {
        return "";
    }

    @Override
    final String columnSuffix() {
        return " CODEC(" + codec() + ")";
    }
}
