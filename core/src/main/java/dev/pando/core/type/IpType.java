package dev.pando.core.type;

/** Internet addresses, held as unsigned numbers whose most significant byte is the address's first. */
public enum IpType implements DataType {
    IPV4,
    IPV6;

    @Override
    public Representation representation() {
        return this == IPV4 ? Representation.LONG : Representation.WIDE;
    }

    @Override
    public String toString() {
        return this == IPV4 ? "IPv4" : "IPv6";
    }
}
