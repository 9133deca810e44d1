package dev.pando.testkit.internal.simulation.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each rule, with an answer that it refuses and the nearest that it allows. */
class LedgerTest {
    private static final Row ONE = new Row(1, 1);
    private static final Row TWO = new Row(2, 2);

    private final Moments moments = new Moments();
    private final Ledger ledger = new Ledger(moments, "t", Optional.empty());

    @Test
    void anAcknowledgedRowIsMissingOnlyFromAStaleRead() {
        insert(ONE).acknowledged(false);
        assertThat(stale("b")).isEmpty();
        assertThat(fresh("b")).startsWith("An acknowledged row is missing");
    }

    @Test
    void anInsertInDoubtIsAllThereOrAbsent() {
        insert(ONE, TWO);
        assertThat(fresh("a")).isEmpty();
        assertThat(fresh("a", ONE)).startsWith("An insert is torn");
        assertThat(fresh("a", ONE, TWO)).isEmpty();
    }

    @Test
    void rowsComeFromInsertsThatWereNotRefused() {
        insert(ONE).refused();
        assertThat(stale("a", ONE)).startsWith("A refused insert is stored");
        assertThat(stale("a", TWO)).startsWith("A row from nowhere");
    }

    @Test
    void aRetryDoublesARowOnlyAcrossADetach() {
        insert(ONE).attempt("b");
        assertThat(stale("a", ONE, ONE)).startsWith("A row is doubled");
        ledger.begin(Edit.Kind.DETACH, "a", ONE::equals);
        assertThat(stale("a", ONE, ONE)).isEmpty();
    }

    @Test
    void rowsThatAreAttachedAgainMayShowBeforeTheRestOfTheirInsert() {
        insert(ONE, TWO).acknowledged(false);
        ledger.begin(Edit.Kind.DETACH, "a", ONE::equals);
        assertThat(stale("b", ONE)).isEmpty();
        Row third = new Row(3, 3);
        insert(third, new Row(4, 0)).acknowledged(false);
        assertThat(stale("b", ONE, third)).startsWith("An insert is torn");
    }

    @Test
    void aShownRowStaysUntilItIsRemovedAndThenStaysAway() {
        insert(ONE).acknowledged(false);
        assertThat(stale("b", ONE)).isEmpty();
        assertThat(stale("b")).startsWith("A row has vanished");
        ledger.begin(Edit.Kind.DROP, "a", ONE::equals).finished();
        assertThat(fresh("b", ONE)).startsWith("A removed row is there");
        assertThat(stale("b")).isEmpty();
        assertThat(stale("b", ONE)).startsWith("A row has come back");
    }

    @Test
    void anEarlierDropExcusesNothing() {
        ledger.begin(Edit.Kind.DROP, "a", ONE::equals).finished();
        insert(ONE).acknowledged(false);
        assertThat(fresh("a")).startsWith("An acknowledged row is missing");
    }

    @Test
    void aReplacementShowsTheOldRowsOrTheNew() {
        Row next = new Row(3, ONE.partition());
        insert(ONE).acknowledged(false);
        Write write = new Write(moments);
        write.attempt("a");
        ledger.beginReplacement("a", ONE.partition(), write, List.of(next));
        assertThat(fresh("a")).startsWith("An acknowledged row is missing");
        assertThat(fresh("a", ONE, next)).startsWith("A removed row is there");
        assertThat(fresh("a", ONE) + fresh("a", next)).isEmpty();
    }

    @Test
    void aFinishedUpdateIsSeen() {
        insert(ONE).acknowledged(false);
        ledger.begin(Edit.Kind.UPDATE, "a", ONE::equals).finished();
        assertThat(stale("a", ONE)).isEmpty();
        assertThat(fresh("a", ONE)).startsWith("An update is lost");
    }

    @Test
    void aWipedDiskExcusesNoQuorumInsert() {
        insert(ONE).acknowledged(false);
        insert(TWO).acknowledged(true);
        ledger.wipe("a");
        assertThat(fresh("b")).startsWith("An acknowledged row is missing: row 2");
        assertThat(fresh("b", TWO)).isEmpty();
    }

    private Write insert(Row... rows) {
        Write write = new Write(moments);
        ledger.add(write, List.of(rows));
        write.attempt("a");
        return write;
    }

    private String stale(String replica, Row... rows) {
        return read(replica, 0, rows);
    }

    private String fresh(String replica, Row... rows) {
        return read(replica, moments.next(), rows);
    }

    private String read(String replica, long freshAsOf, Row... rows) {
        List<Read.Shown> shown = Stream.of(rows)
                .map(row -> new Read.Shown(row.id(), row.partition(), row.payload(), 0))
                .toList();
        return ledger.check(new Read(Optional.of(replica), moments.next(), moments.next(), freshAsOf, shown))
                .orElse("");
    }
}
