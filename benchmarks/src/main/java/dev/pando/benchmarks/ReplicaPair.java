package dev.pando.benchmarks;

import static dev.pando.benchmarks.HttpSql.run;

import dev.pando.core.Address;
import java.util.List;

/** Two replicas that speak ClickHouse's HTTP interface.  */
record ReplicaPair(Address written, Address other) {
    private static final String TOO_MANY_PARTS = "Code: 252";

    void create(String table) {
        for (Address replica : List.of(written, other)) {
            run(
                    replica,
                    "CREATE TABLE %1$s (k UInt64, v String) ENGINE = ReplicatedMergeTree('/tables/%1$s', '{replica}') ORDER BY k"
                            .formatted(table));
        }
    }

    /** Ends a table's background work, which would otherwise fall into the next measurement. */
    void detach(String table) {
        run(other, "DETACH TABLE " + table);
        run(written, "DETACH TABLE " + table);
    }

    /** Inserts one row, and returns false if the table has too many parts to take it. */
    boolean insert(String table, long key) {
        try {
            run(written, "INSERT INTO " + table + " VALUES (" + key + ", 'a small value')");
            return true;
        } catch (IllegalStateException refusal) {
            if (String.valueOf(refusal.getMessage()).contains(TOO_MANY_PARTS)) {
                return false;
            }
            throw refusal;
        }
    }

    static long count(Address replica, String table) {
        return Long.parseLong(run(replica, "SELECT count() FROM " + table));
    }
}
