package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** The keys of a GROUP BY as its tables hold them: the first columns of its blocks, some in a {@link SharedDictionary}. */
final class GroupKeys {
    private final List<DataType> types = new ArrayList<>();
    private final Map<Integer, SharedDictionary> dictionaries = new TreeMap<>();

    /** Keys that are all dictionaries are told apart by their blocks' own codes, unless the tables hold other columns too. */
    GroupKeys(Plan.Aggregate plan, boolean hasOtherColumns, Workspace workspace) {
        List<DataType> declared =
                plan.keys().stream().map(key -> key.expression().type()).toList();
        boolean isMixed = hasOtherColumns || !declared.stream().allMatch(SharedDictionary::suits);
        // A shared dictionary stays in memory, whatever else is spilled.
        boolean mayShare =
                isMixed && !plan.step().takesStates() && workspace.context().get(SpillSettings.GROUP_BY) == 0;
        for (DataType type : declared) {
            boolean isShared = mayShare && SharedDictionary.suits(type);
            if (isShared) {
                dictionaries.put(types.size(), new SharedDictionary(type.plain(), workspace));
            }
            types.add(isShared ? SharedDictionary.CODE_TYPE : type.plain());
        }
    }

    List<DataType> types() {
        return List.copyOf(types);
    }

    Block encode(Block rows) {
        return map(rows, SharedDictionary::encode);
    }

    Block decode(Block groups) {
        return map(groups, SharedDictionary::decode);
    }

    private Block map(Block block, BiFunction<SharedDictionary, Column, Column> coding) {
        List<Column> columns = new ArrayList<>(block.columns());
        dictionaries.forEach(
                (position, dictionary) -> columns.set(position, coding.apply(dictionary, columns.get(position))));
        return new Block(columns, block.rowCount());
    }
}
