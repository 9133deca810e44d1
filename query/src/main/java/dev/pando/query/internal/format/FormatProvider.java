package dev.pando.query.internal.format;

import java.util.List;

/** The service through which a jar adds formats. */
public interface FormatProvider {
    List<Format> formats();
}
