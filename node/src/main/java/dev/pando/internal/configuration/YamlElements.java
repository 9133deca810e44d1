package dev.pando.internal.configuration;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Parses YAML into the elements that the same XML would give: a list repeats its key, and {@code "@x"} is an attribute.
 * It reads tokens, because Jackson's tree would turn {@code 01} into 1 and {@code no} into false.
 */
final class YamlElements {
    private final Path file;
    private final YAMLParser parser;

    private YamlElements(Path file, YAMLParser parser) {
        this.file = file;
        this.parser = parser;
    }

    static Element parse(Path file, byte[] content) throws IOException {
        try (YAMLParser parser = new YAMLFactory().createParser(content)) {
            return new YamlElements(file, parser).root();
        } catch (JsonProcessingException malformed) {
            // The parser's message quotes the text around the mistake on indented lines, and that may hold a secret.
            String problem = malformed
                    .getOriginalMessage()
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith(" "))
                    .collect(Collectors.joining(": "));
            JsonLocation where = malformed.getLocation();
            throw new IOException(where == null ? problem : "%s, near line %d".formatted(problem, where.getLineNr()));
        }
    }

    private Element root() throws IOException {
        JsonToken first = parser.nextToken();
        if (first == null) {
            return new Element(file, "clickhouse", Map.of(), "", List.of());
        }
        if (first != JsonToken.START_OBJECT) {
            throw mistake("The file must be a map of keys");
        }
        Element document = element("clickhouse");
        if (parser.nextToken() != null) {
            throw mistake("The file must hold one document");
        }
        List<Element> top = document.children();
        return top.size() == 1 && ConfigurationFiles.isRoot(top.get(0).name()) ? top.get(0) : document;
    }

    private Element element(String name) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            return new Element(file, name, Map.of(), scalar(), List.of());
        }
        Map<String, String> attributes = new TreeMap<>();
        List<Element> children = new ArrayList<>();
        String text = "";
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            JsonToken value = parser.nextToken();
            if (key.startsWith("@")) {
                attributes.put(key.substring(1), scalar());
            } else if (key.equals("#text")) {
                text = scalar();
            } else if (value == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    children.add(element(key));
                }
            } else {
                children.add(element(key));
            }
        }
        return new Element(file, name, attributes, text, children);
    }

    private String scalar() throws IOException {
        // Jackson would return the alias's name as if it were the value.
        if (parser.isCurrentAlias()) {
            throw mistake("Aliases are not supported");
        }
        if (!parser.currentToken().isScalarValue()) {
            throw mistake("A plain value is expected");
        }
        return parser.currentToken() == JsonToken.VALUE_NULL ? "" : parser.getText();
    }

    private IOException mistake(String problem) {
        return new IOException("%s, at line %d"
                .formatted(problem, parser.currentTokenLocation().getLineNr()));
    }
}
