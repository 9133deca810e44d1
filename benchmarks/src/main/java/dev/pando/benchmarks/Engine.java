package dev.pando.benchmarks;

/** The engines that are compared on one node. */
enum Engine {
    PANDO("Pando"),
    CLICKHOUSE("ClickHouse"),
    DUCKDB("DuckDB");

    private final String title;

    Engine(String title) {
        this.title = title;
    }

    @Override
    public String toString() {
        return title;
    }
}
