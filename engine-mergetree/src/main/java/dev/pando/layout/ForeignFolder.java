package dev.pando.layout;

import java.io.InputStream;
import java.util.List;

/** A folder that another program wrote. Nothing in it is trusted, and nothing needs closing. */
public interface ForeignFolder {
    /** Returns the names of its files, in order. */
    List<String> names();

    InputStream open(String name);
}
