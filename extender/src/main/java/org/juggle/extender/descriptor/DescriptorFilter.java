package org.juggle.extender.descriptor;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.XMLFilterImpl;

/** Stands between the XML parser and the schema: adds a missing namespace, refuses a DOCTYPE, and knows the line. */
final class DescriptorFilter extends XMLFilterImpl {
    static final String NAMESPACE = "http://flowsgi.inf.ethz.ch/comodules";

    private static final int MAX_INSTRUCTIONS = 100;

    private @Nullable Locator locator;
    private int instructions;
    private final List<String> open = new ArrayList<>();

    DescriptorFilter(XMLReader parser) throws SAXException {
        super(parser);
        parser.setProperty("http://xml.org/sax/properties/lexical-handler", new DefaultHandler2() {
            @Override
            public void startDTD(String name, String publicId, String systemId) throws SAXException {
                throw refusal("a DOCTYPE is not allowed, as its entities could read files; remove it");
            }
        });
    }

    int line() {
        return locator == null ? 1 : locator.getLineNumber();
    }

    /** The innermost open element, or with {@code outwards} 1 its parent. */
    String element(int outwards) {
        return "<" + open.get(open.size() - 1 - outwards) + ">";
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
        super.setDocumentLocator(documentLocator);
    }

    @Override
    public void startElement(String uri, String localName, String qualifiedName, Attributes attributes)
            throws SAXException {
        open.add(localName);
        if (!uri.isEmpty() && !uri.equals(NAMESPACE)) {
            throw refusal("<" + localName + "> is in the namespace " + uri + "; use " + NAMESPACE + " or none");
        }
        if (open.size() == 1 && !localName.equals("co-module")) {
            throw refusal("the root element is <" + localName + ">, and must be <co-module>");
        }
        super.startElement(NAMESPACE, localName, qualifiedName, attributes);
    }

    @Override
    public void endElement(String uri, String localName, String qualifiedName) throws SAXException {
        super.endElement(NAMESPACE, localName, qualifiedName);
        open.remove(open.size() - 1);
    }

    /** The parser keeps each one's name, at many times its size. */
    @Override
    public void processingInstruction(String target, String data) throws SAXException {
        if (++instructions > MAX_INSTRUCTIONS) {
            throw refusal("there are more than " + MAX_INSTRUCTIONS + " processing instructions; remove them");
        }
    }

    private SAXParseException refusal(String message) {
        return new SAXParseException(message, null, null, line(), -1);
    }
}
