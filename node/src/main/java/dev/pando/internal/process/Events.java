package dev.pando.internal.process;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Counts, since the node opened, of what its statements did. Any thread may use it. */
public final class Events {
    /** One count, with ClickHouse's name. */
    public enum Event {
        QUERY("Query", "Statements that have ended"),
        SELECT_QUERY("SelectQuery", "SELECTs that have ended"),
        INSERT_QUERY("InsertQuery", "INSERTs that have ended"),
        FAILED_QUERY("FailedQuery", "Statements that failed"),
        QUERY_TIME("QueryTimeMicroseconds", "The time that all statements took"),
        SELECTED_ROWS("SelectedRows", "Rows read from tables"),
        SELECTED_BYTES("SelectedBytes", "Bytes read from tables, as they are in memory"),
        INSERTED_ROWS("InsertedRows", "Rows inserted, those of materialized views included"),
        INSERTED_BYTES("InsertedBytes", "Bytes inserted, as they are in memory");

        private final String label;
        private final String description;

        Event(String label, String description) {
            this.label = label;
            this.description = description;
        }

        public String label() {
            return label;
        }

        public String description() {
            return description;
        }

        private long amountIn(FinishedQuery query) {
            return switch (this) {
                case QUERY -> 1;
                case SELECT_QUERY -> query.kind() == QueryKind.SELECT ? 1 : 0;
                case INSERT_QUERY -> query.kind() == QueryKind.INSERT ? 1 : 0;
                case FAILED_QUERY -> query.errorCode() == 0 ? 0 : 1;
                case QUERY_TIME -> query.usage().elapsed().toNanos() / 1000;
                case SELECTED_ROWS -> query.usage().readRows();
                case SELECTED_BYTES -> query.usage().readBytes();
                case INSERTED_ROWS -> query.usage().writtenRows();
                case INSERTED_BYTES -> query.usage().writtenBytes();
            };
        }
    }

    private final Map<Event, AtomicLong> counts = new EnumMap<>(Event.class);

    Events() {
        Stream.of(Event.values()).forEach(event -> counts.put(event, new AtomicLong()));
    }

    public long get(Event event) {
        return requireNonNull(counts.get(event)).get();
    }

    void count(FinishedQuery query) {
        // A shard's part is counted with the query that it belongs to.
        if (query.kind() != QueryKind.SHARD) {
            counts.forEach((event, count) -> count.addAndGet(event.amountIn(query)));
        }
    }
}
