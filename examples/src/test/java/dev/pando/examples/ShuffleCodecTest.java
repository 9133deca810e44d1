package dev.pando.examples;

import dev.pando.testkit.layout.CodecContract;

class ShuffleCodecTest extends CodecContract {
    @Override
    protected String codec() {
        return "Shuffle(4), LZ4";
    }
}
