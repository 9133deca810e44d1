package dev.pando.examples;

import dev.pando.testkit.layout.PartLayoutContract;

class RowLayoutTest extends PartLayoutContract {
    @Override
    protected String layout() {
        return "rows";
    }
}
