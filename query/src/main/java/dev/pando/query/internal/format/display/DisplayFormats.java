package dev.pando.query.internal.format.display;

import dev.pando.core.column.Block;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatProvider;
import java.util.List;
import java.util.Optional;

/** Declares the Pretty family, Vertical, Markdown and Null, which are only written. */
public final class DisplayFormats implements FormatProvider {
    /** Called by the service loader. */
    public DisplayFormats() {}

    @Override
    public List<Format> formats() {
        return List.of(
                pretty("Pretty", TableWriter.Grid.FULL),
                pretty("PrettyCompact", TableWriter.Grid.COMPACT),
                pretty("PrettySpace", TableWriter.Grid.NONE),
                written(List.of("Vertical"), VerticalWriter::new),
                written(List.of("Markdown", "MD"), MarkdownWriter::new),
                written(List.of("Null"), (target, columns, context) -> new Discard()));
    }

    /** Tables have no colours and are drawn in one piece, so the variants that ask for that are aliases. */
    private static Format pretty(String name, TableWriter.Grid grid) {
        return written(
                List.of(name, name + "NoEscapes", name + "MonoBlock", name + "NoEscapesMonoBlock"),
                (target, columns, context) -> new TableWriter(target, columns, context, grid));
    }

    private static Format written(List<String> names, Format.Output output) {
        return new Format(names, Format.PLAIN_TEXT, Optional.empty(), output);
    }

    private static final class Discard implements Format.Writer {
        @Override
        public void write(Block rows) {}

        @Override
        public void finish() {}
    }
}
