package org.juggle.extender.descriptor;

import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Unmarshaller;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.sax.SAXSource;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.glassfish.jaxb.runtime.v2.JAXBContextFactory;
import org.juggle.extender.descriptor.xml.CoModuleXml;
import org.juggle.extender.descriptor.xml.ObjectFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/**
 * Reads a descriptor with JAXB, and checks it against {@code co-module.xsd} as it goes. The schema has
 * five levels, so deeper nesting is refused at its first element. Thread-safe.
 */
public final class DescriptorParser {
    public static final int MAX_BYTES = 1 << 20;

    private static final String QUOTED_NAMESPACE = '"' + DescriptorFilter.NAMESPACE + "\":";
    private static final Pattern ELEMENT_NAME = Pattern.compile(Pattern.quote(QUOTED_NAMESPACE) + "([\\w-]+)");
    private static final Pattern RULE_CODE = Pattern.compile("^cvc-[\\w.-]+ ?: *");
    private static final Pattern UNEXPECTED_ELEMENT = Pattern.compile("^cvc-complex-type\\.2\\.4\\.[ad]");

    private final JAXBContext binding;
    private final Schema schema;

    public DescriptorParser() {
        try (InputStream xsd = DescriptorParser.class.getResourceAsStream("/co-module.xsd")) {
            // The factory is named because a service lookup does not work inside a bundle.
            binding = new JAXBContextFactory().createContext(new Class<?>[] {ObjectFactory.class}, Map.of());
            schema = SchemaFactory.newDefaultInstance().newSchema(new StreamSource(xsd));
        } catch (IOException | JAXBException | SAXException e) {
            throw new IllegalStateException("the extender's own schema cannot be loaded", e);
        }
    }

    public List<ServiceDescriptor> parse(InputStream file) throws DescriptorException, IOException {
        byte[] bytes = file.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new DescriptorException(1, "the descriptor is larger than the limit of " + MAX_BYTES + " bytes");
        }
        DescriptorFilter filter = newFilter();
        IdentityHashMap<Object, Integer> lines = new IdentityHashMap<>();
        try {
            Unmarshaller unmarshaller = binding.createUnmarshaller();
            unmarshaller.setSchema(schema);
            unmarshaller.setEventHandler(event -> false);
            unmarshaller.setListener(new Unmarshaller.Listener() {
                @Override
                public void beforeUnmarshal(Object element, Object parent) {
                    lines.put(element, filter.line());
                }
            });
            SAXSource source = new SAXSource(filter, new InputSource(new StringReader(DescriptorText.decode(bytes))));
            return new DescriptorReader(lines)
                    .read(unmarshaller.unmarshal(source, CoModuleXml.class).getValue());
        } catch (JAXBException e) {
            throw explain(e.getCause() == null ? e : e.getCause(), filter);
        }
    }

    private static DescriptorFilter newFilter() {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setNamespaceAware(true);
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            return new DescriptorFilter(factory.newSAXParser().getXMLReader());
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException("the JDK's XML parser cannot be set up", e);
        }
    }

    private static DescriptorException explain(Throwable cause, DescriptorFilter filter) {
        String message = String.valueOf(cause.getMessage());
        if (!(cause instanceof SAXParseException located)) {
            return new DescriptorException(filter.line(), "it is not readable XML: " + message);
        }
        if (UNEXPECTED_ELEMENT.matcher(message).find()) {
            String found = filter.element(0);
            List<String> expected = ELEMENT_NAME
                    .matcher(message)
                    .results()
                    .map(match -> "<" + match.group(1) + ">")
                    .filter(name -> !name.equals(found))
                    .toList();
            String otherwise = expected.isEmpty() ? "; remove it" : "; expected " + String.join(" or ", expected);
            message = found + " does not belong here in " + filter.element(1)
                    + Spelling.suggest(found, expected, otherwise);
        }
        String plain = RULE_CODE.matcher(message).replaceFirst("").replace(QUOTED_NAMESPACE, "");
        return new DescriptorException(
                located.getLineNumber(), plain.replace("'{", "'").replace("}'", "'"));
    }
}
