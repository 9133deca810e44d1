package dev.pando.mergetree.internal.activity;

import dev.pando.core.PandoException;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Something that happened to a part, as {@code system.part_log} shows it.
 *
 * @param files absent if the work failed, or left no row
 * @param sources the parts that were merged or mutated
 */
public record PartEvent(
        Kind kind,
        Instant at,
        Duration duration,
        PartName part,
        Optional<WrittenPart> files,
        List<PartName> sources,
        Optional<PandoException> error) {
    /** What happened. Each prints as ClickHouse names it. */
    public enum Kind {
        NEW("NewPart"),
        DOWNLOADED("DownloadPart"),
        MERGED("MergeParts"),
        MUTATED("MutatePart"),
        REMOVED("RemovePart");

        private final String text;

        Kind(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
