package org.juggle.extender.descriptor;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.DefaultHandler;

/** An element that the schema has accepted, with the schema's defaults. Unlike the DOM's, it knows its line. */
record Element(String name, int line, Map<String, String> attributes, List<Element> children, String text) {
    /** Takes a parser's events. What it keeps is compact, as a descriptor may have 40,000 elements. */
    static final class Collector extends DefaultHandler {
        private record Open(int line, Map<String, String> attributes, List<Element> children, StringBuilder text) {
            Open(int line) {
                this(line, new HashMap<>(), new ArrayList<>(), new StringBuilder());
            }

            Element close(String name) {
                return new Element(
                        name,
                        line,
                        Map.copyOf(attributes),
                        List.copyOf(children),
                        text.isEmpty() ? "" : text.toString());
            }
        }

        private final Deque<Open> open = new ArrayDeque<>(List.of(new Open(1)));
        private final IntSupplier line;

        Collector(IntSupplier line) {
            this.line = line;
        }

        @Override
        public void startElement(String uri, String localName, String qualifiedName, Attributes attributes) {
            open.push(new Open(line.getAsInt()));
            for (int at = 0; at < attributes.getLength(); at++) {
                if (attributes.getURI(at).isEmpty()) {
                    open.getFirst().attributes.put(attributes.getLocalName(at), attributes.getValue(at));
                }
            }
        }

        @Override
        public void characters(char[] characters, int from, int count) {
            open.getFirst().text.append(characters, from, count);
        }

        @Override
        public void endElement(String uri, String localName, String qualifiedName) {
            Element ended = open.pop().close(localName);
            open.getFirst().children.add(ended);
        }

        /** The root's parent. */
        Element document() {
            return open.getFirst().close("");
        }
    }

    /** Those that a path of names leads to. */
    List<Element> all(String... path) {
        Stream<Element> found = Stream.of(this);
        for (String step : path) {
            found = found.flatMap(parent -> parent.children.stream()).filter(child -> child.name.equals(step));
        }
        return found.toList();
    }

    /** An attribute whose type is a token, as the schema reads it. */
    @Nullable
    String token(String attribute) {
        String value = attributes.get(attribute);
        return value == null ? null : value.trim().replaceAll("[ \\t\\r\\n]+", " ");
    }

    /** One that the schema requires, or has a default for. */
    String required(String attribute) {
        return requireNonNull(token(attribute));
    }
}
