package dev.pando.internal.http;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;

/** Recognizes loopback hosts by their text. Asking DNS would let the owner of a name decide. */
public final class Loopback {
    private static final Pattern IPV4 = Pattern.compile("127(\\.(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])){3}");

    private Loopback() {}

    public static boolean isLoopback(String host) {
        if (!host.contains(":")) {
            return host.equalsIgnoreCase("localhost") || IPV4.matcher(host).matches();
        }
        try {
            // In brackets, a host is parsed as an IPv6 literal and never looked up.
            return InetAddress.getAllByName(host.startsWith("[") ? host : "[" + host + "]")[0].isLoopbackAddress();
        } catch (UnknownHostException malformed) {
            return false;
        }
    }
}
