package dev.pando.core.type;

/** 128-bit identifiers. As in ClickHouse, they sort by their second half first. */
public enum UuidType implements DataType {
    UUID;

    @Override
    public Representation representation() {
        return Representation.WIDE;
    }
}
