package dev.pando.internal.configuration;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** One element of a configuration file, as written. It knows its file, so that a mistake can be traced after merging. */
record Element(Path file, String name, Map<String, String> attributes, String text, List<Element> children) {
    /** These say how an element is merged or filled. Any other attribute tells it from its namesakes. */
    private static final List<String> DIRECTIVES =
            List.of("replace", "remove", "from_env", "from_zk", "incl", "optional");

    /**
     * Lays {@code override} over this element, as ClickHouse does with {@code config.d}: each child of the override
     * meets the first of its namesakes here that has met no other, or else is added.
     */
    Element mergedWith(Element override) {
        List<Element> merged = new ArrayList<>(children);
        BitSet met = new BitSet();
        BitSet removed = new BitSet();
        for (Element child : override.children) {
            boolean remove = child.attributes.containsKey("remove");
            boolean replace = child.attributes.containsKey("replace");
            if (remove && replace) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "In %s, key %s: It cannot have both replace and remove".formatted(child.file, child.name));
            }
            int index = IntStream.range(0, children.size())
                    .filter(candidate ->
                            !met.get(candidate) && children.get(candidate).isNamesakeOf(child))
                    .findFirst()
                    .orElse(merged.size());
            if (index == merged.size()) {
                merged.add(child.emptied());
            }
            met.set(index);
            removed.set(index, remove);
            merged.set(index, (replace ? child.emptied() : merged.get(index)).mergedWith(child));
        }
        List<Element> kept = IntStream.range(0, merged.size())
                .filter(index -> !removed.get(index))
                .mapToObj(merged::get)
                .toList();
        return new Element(override.file, name, override.attributes, override.text, kept);
    }

    private Element emptied() {
        return new Element(file, name, attributes, "", List.of());
    }

    private boolean isNamesakeOf(Element other) {
        return name.equals(other.name) && identity().equals(other.identity());
    }

    private Map<String, String> identity() {
        Map<String, String> identity = new TreeMap<>(attributes);
        DIRECTIVES.forEach(identity::remove);
        return identity;
    }
}
