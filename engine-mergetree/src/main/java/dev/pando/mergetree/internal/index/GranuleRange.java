package dev.pando.mergetree.internal.index;

/** The granules of a part from {@code from} up to, and without, {@code to}. */
public record GranuleRange(int from, int to) {}
