package dev.pando.systemtests.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the MergeTree cases into cases for another layout, which each table is given as soon as it is created. */
record LayoutCases(String layout) implements UnaryOperator<CaseFile> {
    private static final Pattern CREATE = Pattern.compile(
            "(?s)CREATE (?:OR REPLACE )?TABLE (?:IF NOT EXISTS )?([\\w.]+|`[^`]+`).*ENGINE ?=? ?\\w*MergeTree.*");

    @Override
    public CaseFile apply(CaseFile plain) {
        List<CaseFile.Statement> statements = new ArrayList<>();
        for (CaseFile.Statement statement : plain.statements()) {
            // These would show the setting.
            boolean differs =
                    statement.text().toString().matches("(?s)SHOW CREATE.*|.*(create_table_query|engine_full).*")
                            && statement.expected().stream().noneMatch(line -> line.startsWith("--!"));
            statements.add(
                    differs
                            ? after(
                                    statement,
                                    statement.text().toString().replaceFirst("(?s)\\sFORMAT \\w+\\s*$", "")
                                            + " FORMAT Null")
                            : statement);
            Matcher create = CREATE.matcher(statement.text());
            if (create.matches() && statement.expected().isEmpty()) {
                statements.add(after(
                        statement,
                        "ALTER TABLE %s MODIFY SETTING part_layout = '%s'".formatted(create.group(1), layout)));
            }
        }
        return new CaseFile(plain.path(), statements);
    }

    private static CaseFile.Statement after(CaseFile.Statement statement, String sql) {
        return new CaseFile.Statement(statement.line(), statement.node(), false, new StringBuilder(sql), List.of());
    }
}
