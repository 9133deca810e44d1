package dev.pando.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.pando.benchmarks.Contender.Answer;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The three engines side by side. They take turns at each piece of work, and every answer is held against ClickHouse's. */
final class Rivals {
    private static final int LEAST_WARM_UP_ROUNDS = 2;
    private static final int LEAST_ROUNDS = 5;
    private static final int MOST_ROUNDS = 500;
    /** A fast query is repeated until the engines together have spent this long on it: once to warm up, once measured. */
    private static final double PHASE_MILLISECONDS = 1200;

    private final Map<Engine, Contender> contenders = new EnumMap<>(Engine.class);
    private final DuckDb duckDb;
    private final Map<String, String> disagreements = new LinkedHashMap<>();
    private final Map<String, String> excused = new LinkedHashMap<>();

    /**
     * A query in each dialect that it has.
     *
     * @param duckDbCheck where DuckDB defines a function otherwise, an untimed query that follows ClickHouse's definition
     */
    record Question(String name, String sql, Optional<String> duckDbSql, Optional<String> duckDbCheck) {}

    /** What one of the two engines that speak ClickHouse's SQL does in its turn. */
    interface Turn {
        /** Returns the figure that was measured. */
        double take(Contender contender) throws IOException;
    }

    Rivals(Contender pando, Contender clickHouse, DuckDb duckDb) {
        contenders.put(Engine.PANDO, pando);
        contenders.put(Engine.CLICKHOUSE, clickHouse);
        this.duckDb = duckDb;
    }

    DuckDb duckDb() {
        return duckDb;
    }

    /** Gives Pando a turn, and then ClickHouse. */
    Map<Engine, Double> inTurn(Turn turn) throws IOException {
        Map<Engine, Double> figures = new EnumMap<>(Engine.class);
        for (Map.Entry<Engine, Contender> contender : contenders.entrySet()) {
            figures.put(contender.getKey(), turn.take(contender.getValue()));
        }
        return figures;
    }

    /** Records a query's first run, and repeats it to warm the engines up. */
    Comparison warmUp(Question question) throws IOException {
        Comparison comparison = new Comparison(question.name());
        repeat(question, LEAST_WARM_UP_ROUNDS, comparison::addWarmUp);
        return comparison;
    }

    /** The first round is not counted, since other queries have had the caches. */
    void measure(Question question, Comparison comparison) throws IOException {
        comparison.addWarmUp(ask(question));
        repeat(question, LEAST_ROUNDS, comparison::add);
    }

    /** Runs a query once on each engine, checks the answers, and returns the milliseconds. */
    Map<Engine, Double> ask(Question question) throws IOException {
        Map<Engine, Answer> answers = new EnumMap<>(Engine.class);
        for (Map.Entry<Engine, Contender> contender : contenders.entrySet()) {
            answers.put(contender.getKey(), contender.getValue().run(question.sql()));
        }
        if (question.duckDbSql().isPresent()) {
            answers.put(Engine.DUCKDB, duckDb.run(question.duckDbSql().get()));
        }
        String expected = requireNonNull(answers.get(Engine.CLICKHOUSE)).rows();
        Map<Engine, Double> times = new EnumMap<>(Engine.class);
        for (Map.Entry<Engine, Answer> answer : answers.entrySet()) {
            check(question, answer.getKey(), answer.getValue().rows(), expected);
            times.put(answer.getKey(), answer.getValue().milliseconds());
        }
        return times;
    }

    /** Returns a line for each query and engine that gave a wrong answer. */
    List<String> disagreements() {
        return List.copyOf(disagreements.values());
    }

    /** Returns a line for each query whose answers differ only because DuckDB defines a function otherwise. */
    List<String> excusedDifferences() {
        return List.copyOf(excused.values());
    }

    private void repeat(Question question, int leastRounds, Consumer<Map<Engine, Double>> results) throws IOException {
        double spent = 0;
        for (int round = 0; round < leastRounds || (spent < PHASE_MILLISECONDS && round < MOST_ROUNDS); round++) {
            Map<Engine, Double> times = ask(question);
            spent += times.values().stream().mapToDouble(time -> time).sum();
            results.accept(times);
        }
    }

    private void check(Question question, Engine engine, String found, String expected) throws IOException {
        String subject = engine + " on " + question.name();
        if (found.equals(expected) || excused.containsKey(subject) || disagreements.containsKey(subject)) {
            return;
        }
        boolean isExcused = engine == Engine.DUCKDB
                && question.duckDbCheck().isPresent()
                && duckDb.run(question.duckDbCheck().get()).rows().equals(expected);
        (isExcused ? excused : disagreements).put(subject, subject + ": " + firstDifference(found, expected));
    }

    private static String firstDifference(String found, String expected) {
        String[] foundRows = found.split("\n", -1);
        String[] expectedRows = expected.split("\n", -1);
        int row = Arrays.mismatch(foundRows, expectedRows);
        return "row %d is `%s`, and in ClickHouse `%s`"
                .formatted(
                        row + 1,
                        row < foundRows.length ? foundRows[row] : "",
                        row < expectedRows.length ? expectedRows[row] : "");
    }
}
