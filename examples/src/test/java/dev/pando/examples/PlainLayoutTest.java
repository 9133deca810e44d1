package dev.pando.examples;

import dev.pando.testkit.layout.PartLayoutContract;

class PlainLayoutTest extends PartLayoutContract {
    @Override
    protected String layout() {
        return "plain";
    }
}
