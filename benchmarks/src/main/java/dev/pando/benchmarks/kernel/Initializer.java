package dev.pando.benchmarks.kernel;

/** NullAway knows this name: the method sets fields before any other is called. */
@interface Initializer {}
