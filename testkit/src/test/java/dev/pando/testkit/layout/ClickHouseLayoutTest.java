package dev.pando.testkit.layout;

class ClickHouseLayoutTest extends PartLayoutContract {
    @Override
    protected String layout() {
        return "clickhouse";
    }
}
