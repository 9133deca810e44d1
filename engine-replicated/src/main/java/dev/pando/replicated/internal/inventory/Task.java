package dev.pando.replicated.internal.inventory;

import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.Recipe;
import java.util.Optional;

/** A part to obtain: by following {@code recipe}, whose sources are all here, or else by fetching it. */
public record Task(CommittedPart part, Optional<Recipe> recipe) {}
