package dev.pando.internal.jdbc;

import java.util.Objects;

/** The version of the driver, which is that of the library. */
public final class Version {
    public static final int MAJOR = 0;
    public static final int MINOR = 1;

    private Version() {}

    static String text() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), MAJOR + "." + MINOR);
    }
}
