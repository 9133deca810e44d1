package dev.pando.cli.internal.shell;

import dev.pando.core.internal.setting.Settings;
import dev.pando.internal.statement.Parameters;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What USE and SET have changed. The client sends it with each statement, so it holds on every node and never expires.
 *
 * @param database absent until one is chosen
 */
record ShellSession(Optional<String> database, Settings settings) {
    static final ShellSession NEW = new ShellSession(Optional.empty(), Settings.NONE);

    /** Returns the session after a statement has succeeded. */
    ShellSession after(Statement statement) {
        if (statement instanceof Statement.Use use) {
            return new ShellSession(Optional.of(use.database()), settings);
        }
        if (statement instanceof Statement.SetSettings set) {
            Map<String, String> values = new LinkedHashMap<>(settings.values());
            set.settings().forEach(change -> values.compute(change.name(), (name, old) -> change.valueText()));
            return new ShellSession(database, new Settings(values));
        }
        return this;
    }

    SqlParser parser() {
        return new Parameters(settings).parser();
    }
}
