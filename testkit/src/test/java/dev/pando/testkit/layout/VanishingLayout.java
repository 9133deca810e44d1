package dev.pando.testkit.layout;

/** A layout that a test can take from the class path, as far as its name goes. */
public final class VanishingLayout extends UncheckedLayout {
    static volatile boolean isGone;

    public VanishingLayout() {}

    @Override
    public String name() {
        return isGone ? "vanished" : "vanishing";
    }
}
