package dev.pando.internal.configuration;

import com.fasterxml.jackson.dataformat.xml.XmlFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Parses XML from events. Jackson's tree would not tell an attribute from a child, or keep shards in their order. */
final class XmlElements {
    private XmlElements() {}

    static Element parse(Path file, byte[] content) throws IOException {
        XMLInputFactory factory = new XmlFactory().getXMLInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // A lazy parser reports some mistakes as unchecked exceptions.
        factory.setProperty("com.ctc.wstx.lazyParsing", false);
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(content));
            while (reader.next() != XMLStreamConstants.START_ELEMENT) {
                if (reader.getEventType() == XMLStreamConstants.DTD) {
                    throw new IOException("A DOCTYPE is not allowed");
                }
            }
            Element root = element(file, reader);
            // Read on, so that anything after the root is refused.
            while (reader.hasNext()) {
                reader.next();
            }
            if (!ConfigurationFiles.isRoot(root.name())) {
                throw new IOException("The root must be <clickhouse> or <yandex>, not <%s>".formatted(root.name()));
            }
            return root;
        } catch (XMLStreamException malformed) {
            throw new IOException(malformed.getMessage(), malformed);
        }
    }

    private static Element element(Path file, XMLStreamReader reader) throws XMLStreamException {
        String name = reader.getLocalName();
        Map<String, String> attributes = new TreeMap<>();
        for (int index = 0; index < reader.getAttributeCount(); index++) {
            attributes.put(reader.getAttributeLocalName(index), reader.getAttributeValue(index));
        }
        StringBuilder text = new StringBuilder();
        List<Element> children = new ArrayList<>();
        for (int event = reader.next(); event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                children.add(element(file, reader));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(reader.getText());
            }
        }
        return new Element(file, name, attributes, text.toString().strip(), children);
    }
}
