package dev.pando.core;

import java.util.Locale;

/** Where a node listens: a host and the HTTP port that both clients and peers use. */
public record Address(String host, int port) implements Comparable<Address> {
    public Address {
        if (host.isBlank() || port < 1 || port > 65_535) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "'%s:%d' is not an address: it needs a host, and a port from 1 to 65535".formatted(host, port));
        }
    }

    /** Reads {@code host:port}. */
    public static Address parse(String text) {
        int colon = text.lastIndexOf(':');
        String port = text.substring(colon + 1);
        if (colon < 0 || !port.matches("[0-9]{1,5}")) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "'%s' is not of the form host:port".formatted(text));
        }
        return new Address(text.substring(0, colon), Integer.parseInt(port));
    }

    /** Returns whether both addresses lead to one node, counting {@code localhost} and 127.0.0.1 as one host. */
    public boolean isSameAs(Address other) {
        return port == other.port && canonicalHost().equals(other.canonicalHost());
    }

    private String canonicalHost() {
        return host.equalsIgnoreCase("localhost") ? "127.0.0.1" : host.toLowerCase(Locale.ROOT);
    }

    @Override
    public int compareTo(Address other) {
        int byHost = host.compareTo(other.host);
        return byHost != 0 ? byHost : Integer.compare(port, other.port);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
