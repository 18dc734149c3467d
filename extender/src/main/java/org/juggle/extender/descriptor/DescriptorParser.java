package org.juggle.extender.descriptor;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.ValidatorHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/**
 * Reads a descriptor, and checks it against {@code co-module.xsd} as it goes. The schema has
 * five levels, so deeper nesting is refused at its first element. Thread-safe.
 */
public final class DescriptorParser {
    public static final int MAX_BYTES = 1 << 20;

    private static final String QUOTED_NAMESPACE = '"' + DescriptorFilter.NAMESPACE + "\":";
    private static final Pattern ELEMENT_NAME = Pattern.compile(Pattern.quote(QUOTED_NAMESPACE) + "([\\w-]+)");
    private static final Pattern RULE_CODE = Pattern.compile("^cvc-[\\w.-]+ ?: *");
    private static final Pattern UNEXPECTED_ELEMENT = Pattern.compile("^cvc-complex-type\\.2\\.4\\.[ad]");

    private final Schema schema;

    public DescriptorParser() {
        try (InputStream xsd = DescriptorParser.class.getResourceAsStream("/co-module.xsd")) {

            schema = SchemaFactory.newDefaultInstance().newSchema(new StreamSource(xsd));
        } catch (IOException | SAXException e) {
            throw new IllegalStateException("the extender's own schema cannot be loaded", e);
        }
    }

    public List<ServiceDescriptor> parse(InputStream file) throws DescriptorException, IOException {
        byte[] bytes = file.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new DescriptorException(1, "the descriptor is larger than the limit of " + MAX_BYTES + " bytes");
        }
        DescriptorFilter filter = newFilter();
        Element.Collector elements = new Element.Collector(filter::line);
        ValidatorHandler validator = schema.newValidatorHandler();
        validator.setContentHandler(elements);
        filter.setContentHandler(validator);
        // Without a handler, the parser would also print what it throws.
        filter.setErrorHandler(elements);
        try {
            filter.parse(new InputSource(new StringReader(DescriptorText.decode(bytes))));
        } catch (SAXException e) {
            throw explain(e, filter);
        }
        return DescriptorReader.servicesOf(elements.document());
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

    private static DescriptorException explain(SAXException cause, DescriptorFilter filter) {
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
