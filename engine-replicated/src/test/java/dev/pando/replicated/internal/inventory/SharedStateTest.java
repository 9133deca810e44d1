package dev.pando.replicated.internal.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.Outcome;
import dev.pando.replicated.internal.state.Proposal;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SharedStateTest {
    private final History history = new History("r1", "r2");

    @Test
    void replacedPartsAreKnownUntilEveryMemberHoldsASuccessor() {
        CommittedPart first = history.insert("r1", "a").get(0);
        CommittedPart merged =
                history.merge("r1", first, history.insert("r1", "a").get(0));
        CommittedPart last =
                history.merge("r1", merged, history.insert("r1", "a").get(0));
        assertThat(history.state().holdings().knows(first.id())).isTrue();

        history.report("r2", last);
        assertThat(history.state().holdings().knows(first.id())).isFalse();
        assertThat(history.state().holdings().knows(merged.id())).isFalse();
        assertThat(history.state().holdings().of(last.id()).holders()).containsExactly("r1", "r2");
    }

    @Test
    void dropForgetsPartsWithTheirSourcesAndALateReportIsHarmless() {
        CommittedPart first = history.insert("r1", "a").get(0);
        CommittedPart merged = history.merge("r1", first);
        history.commit("r2", new Change.DropParts(Optional.empty()));
        history.report("r2", first, merged);
        assertThat(history.state().holdings().knows(first.id())).isFalse();
        assertThat(history.state().holdings().knows(merged.id())).isFalse();
    }

    @Test
    void onlyHolderCanNeitherLeaveNorBeReplacedUntilAnotherCanMakeThePart() {
        CommittedPart source = history.insert("r1", "a").get(0);
        history.merge("r1", source);
        assertRefused(history.leave("r1"), ErrorCode.UNFINISHED);
        assertRefused(history.takeOver("r1"), ErrorCode.REPLICA_ALREADY_EXISTS);

        history.report("r2", source);
        history.leave("r1").orThrow();
        assertThat(history.state().members()).containsOnlyKeys("r2");
    }

    @Test
    void wipedReplicaHoldsNothingAndItsEarlierRunIsVoid() {
        CommittedPart part = history.insert("r1", "a").get(0);
        history.report("r2", part);
        Author earlier = history.author("r1");
        history.takeOver("r1").orThrow();

        assertRefused(
                history.propose(earlier, new Proposal.Commit(new Change.DropParts(Optional.empty()))),
                ErrorCode.TABLE_IS_READ_ONLY);
        assertThat(history.state().table().parts().all()).containsExactly(part);
        assertThat(history.state().holdings().of(part.id()).holders()).containsExactly("r2");
    }

    @Test
    void nameIsTakenOnceAndNobodyJoinsADroppedTable() {
        assertRefused(history.start("r1", Optional.empty()), ErrorCode.REPLICA_ALREADY_EXISTS);
        history.insert("r2", "a");
        history.leave("r1").orThrow();
        history.leave("r2").orThrow();
        assertRefused(history.start("r3", Optional.empty()), ErrorCode.TABLE_IS_DROPPED);
    }

    private static void assertRefused(Outcome outcome, ErrorCode code) {
        assertThat(outcome.refusal().map(PandoException::code)).contains(code);
    }
}
