package dev.pando.internal.definition;

import dev.pando.core.internal.setting.ForeignSettings;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.distributed.internal.table.InsertSettings;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.query.internal.syntax.DefinitionStatement.CreateTable;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.SettingNode;
import java.util.ArrayList;
import java.util.List;

/** The settings that SETTINGS clauses may name, and the clause that a table's settings are shown as. */
public final class SettingClauses {
    private SettingClauses() {}

    public static List<Setting<?>> foreignToQueries() {
        return ForeignSettings.load(SettingClauses.class, "query-settings.tsv");
    }

    /** Returns the settings of a table of the MergeTree family. */
    public static SettingCatalog ofMergeTree() {
        return new SettingCatalog(
                List.of(MergeTreeSettings.ALL),
                () -> ForeignSettings.load(SettingClauses.class, "merge-tree-settings.tsv"),
                false);
    }

    static SettingCatalog ofDistributed() {
        return new SettingCatalog(List.of(InsertSettings.OF_TABLE));
    }

    /** The SETTINGS of a new table may name those of a query too. This makes them the statement's. */
    public static ParsedStatement separate(ParsedStatement parsed, SettingCatalog ofQueries) {
        if (!(parsed.statement() instanceof CreateTable create)
                || create.storage().settings().isEmpty()) {
            return parsed;
        }
        List<SettingCatalog> ofTables = List.of(ofDistributed(), ofMergeTree());
        List<SettingNode> ofTable = new ArrayList<>();
        List<SettingNode> ofStatement = new ArrayList<>();
        for (SettingNode setting : create.storage().settings()) {
            boolean isMoved = ofTables.stream().noneMatch(catalog -> catalog.has(setting.name()))
                    && ofQueries.has(setting.name());
            (isMoved ? ofStatement : ofTable).add(setting);
        }
        ofStatement.addAll(parsed.settings());
        return new ParsedStatement(
                new CreateTable(
                        create.name(),
                        create.mode(),
                        create.elements(),
                        create.storage().withSettings(ofTable),
                        create.asTable(),
                        create.asSelect(),
                        create.empty(),
                        create.comment()),
                parsed.cluster(),
                ofStatement,
                parsed.format(),
                parsed.outfile());
    }

    static List<SettingNode> of(Settings settings) {
        return settings.values().entrySet().stream()
                .map(setting -> new SettingNode(
                        setting.getKey(),
                        setting.getValue().matches("[0-9]+(\\.[0-9]+)?")
                                ? new LiteralNode.NumberLiteral(setting.getValue())
                                : LiteralNode.StringLiteral.of(setting.getValue())))
                .toList();
    }
}
