package dev.pando.replicated.internal.replica;

import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Seams;
import dev.pando.replicated.internal.exchange.Peers;

/** What the replicas of one node share. */
public record SharedServices(
        Seams seams, Keeper keeper, Peers peers, BackgroundPool logPool, BackgroundPool fetchPool) {}
