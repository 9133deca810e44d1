package dev.pando.systemtests.torture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Runs the clients of workloads while faults come and go, and then has each judge the end. */
record Torture(Deployment deployment, List<Workload> workloads, Counts counts, Random random) {
    /** What the clients must get done between two rounds, so that every fault meets a cluster at work. */
    private static final int PROGRESS_BETWEEN_ROUNDS = 3;

    /** Runs for {@code length}, or until every kind of fault has come if that takes longer. */
    void run(Duration length) throws Exception {
        List<Workload.Client> clients = workloads.stream()
                .flatMap(workload -> workload.start().stream())
                .toList();
        CountDownLatch end = new CountDownLatch(1);
        ExecutorService threads = Executors.newFixedThreadPool(clients.size());
        try {
            List<Future<?>> running = new ArrayList<>();
            for (Workload.Client client : clients) {
                Random own = new Random(random.nextLong());
                running.add(threads.submit(() -> repeat(client, own, end)));
            }
            Faults faults = new Faults(deployment, counts, random);
            long deadline = System.nanoTime() + length.toNanos();
            awaitProgress(running);
            while (running.stream().noneMatch(Future::isDone)
                    && (System.nanoTime() - deadline < 0 || !faults.hasDealtEveryKind())) {
                faults.runRound();
                awaitProgress(running);
            }
            end.countDown();
            for (Future<?> client : running) {
                client.get();
            }
        } finally {
            threads.shutdownNow();
        }
        deployment.awaitHealth();
        workloads.forEach(Workload::verify);
        for (Host node : deployment.nodes()) {
            assertThat(Files.readAllLines(node.log()))
                    .as("bugs in %s", node.log())
                    .noneMatch(line -> line.contains("LOGICAL_ERROR"));
        }
    }

    /** A client ends early only when it has found something, which ends the run. */
    private void awaitProgress(List<Future<?>> clients) {
        List<BooleanSupplier> goals = workloads.stream()
                .<BooleanSupplier>map(workload -> {
                    long goal = workload.progress() + PROGRESS_BETWEEN_ROUNDS;
                    return () -> workload.progress() >= goal;
                })
                .toList();
        await("the healed cluster serves its clients")
                .atMost(Deployment.PATIENCE)
                .until(() -> goals.stream().allMatch(BooleanSupplier::getAsBoolean)
                        || clients.stream().anyMatch(Future::isDone));
    }

    private static boolean repeat(Workload.Client client, Random random, CountDownLatch end)
            throws InterruptedException {
        while (!end.await(client.pause().toMillis(), TimeUnit.MILLISECONDS)) {
            client.step().accept(random);
        }
        return true;
    }
}
