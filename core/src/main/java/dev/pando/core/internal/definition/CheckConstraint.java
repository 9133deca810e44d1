package dev.pando.core.internal.definition;

/** A condition, in canonical SQL, that every inserted row must meet. */
public record CheckConstraint(String name, String condition) {}
