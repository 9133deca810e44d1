package dev.pando.query.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.setting.Settings;
import dev.pando.query.internal.analyzer.QuerySettings;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs select-cases.sql on one node, and again with every table dealt out to three shards. */
class SelectCasesTest {
    private final JdkScheduler scheduler = new JdkScheduler("test");
    private final TestNode node = new TestNode(scheduler);

    @AfterEach
    void closeScheduler() {
        scheduler.close();
    }

    @TestFactory
    List<DynamicTest> onOneNode() throws IOException {
        return cases(node.context(), table -> {});
    }

    @TestFactory
    List<DynamicTest> onShards() throws IOException {
        List<TestNode> shards =
                Stream.generate(() -> new TestNode(scheduler)).limit(3).toList();
        QueryContext context = node.context();
        Settings global = context.settings().with(QuerySettings.DISTRIBUTED_PRODUCT_MODE, "global");
        return cases(context.withSettings(global), table -> node.shard(table, shards));
    }

    private List<DynamicTest> cases(QueryContext context, Consumer<String> afterCreate) throws IOException {
        String script;
        try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream("select-cases.sql"))) {
            script = new String(in.readAllBytes(), UTF_8);
        }
        List<DynamicTest> tests = new ArrayList<>();
        for (String entry : script.split("\n(?!--[>!])", -1)) {
            List<String> lines = entry.lines().toList();
            if (entry.startsWith("TABLE ")) {
                String[] words = entry.split(" ", 4);
                node.createTable(words[1], words[3]);
                afterCreate.accept(words[1]);
            } else if (!entry.isEmpty() && !entry.startsWith("--")) {
                tests.add(DynamicTest.dynamicTest(
                        lines.get(0), () -> check(lines.get(0), lines.subList(1, lines.size()), context)));
            }
        }
        return tests;
    }

    private void check(String sql, List<String> expected, QueryContext context) {
        List<String> actual;
        try {
            actual = node.rows(sql, context).stream()
                    .map(row -> ("--> " + row).stripTrailing())
                    .toList();
        } catch (PandoException e) {
            assertThat(expected).as("%s: %s", sql, e.getMessage()).containsExactly("--! " + e.code());
            actual = expected;
        }
        assertThat(actual).as(sql).isEqualTo(expected);
        assertThat(node.openScansAndReaders).hasValue(0);
    }
}
