package dev.pando.testkit.layout;

class ColumnarLayoutTest extends PartLayoutContract {
    @Override
    protected String layout() {
        return "columnar";
    }
}
