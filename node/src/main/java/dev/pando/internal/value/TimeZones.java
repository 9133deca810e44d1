package dev.pando.internal.value;

import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import java.time.ZoneId;

/** Where the times of a type are read as dates. */
final class TimeZones {
    private TimeZones() {}

    static ZoneId of(DataType type, ZoneId ofSession) {
        if (type.nonNull() instanceof DateTimeType time) {
            return time.zone().orElse(ofSession);
        }
        return type.nonNull() instanceof DateTime64Type time ? time.zone().orElse(ofSession) : ofSession;
    }
}
