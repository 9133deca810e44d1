package dev.pando.mergetree.internal.expiry;

/**
 * What a table's TTLs have in store for one part, in seconds since the epoch. Never is infinity.
 *
 * @param firstChange when applying them first changes the part
 * @param allDeleted when applying them leaves no row
 */
public record Outlook(double firstChange, double allDeleted) {}
