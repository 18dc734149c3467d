package org.juggle.extender.descriptor;

import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.XMLFilterImpl;

/** Stands between the XML parser and JAXB: supplies a missing namespace, refuses a DOCTYPE, and knows the line. */
final class DescriptorFilter extends XMLFilterImpl {
    static final String NAMESPACE = "http://flowsgi.inf.ethz.ch/comodules";
    static final int MAX_DEPTH = 32;

    private @Nullable Locator locator;
    private String element = "";
    private int depth;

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

    /** The element that began last. */
    String element() {
        return element;
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
        super.setDocumentLocator(documentLocator);
    }

    @Override
    public void startElement(String uri, String localName, String qualifiedName, Attributes attributes)
            throws SAXException {
        element = localName;
        if (++depth > MAX_DEPTH) {
            throw refusal("elements are nested more than " + MAX_DEPTH + " deep");
        }
        if (!uri.isEmpty() && !uri.equals(NAMESPACE)) {
            throw refusal("<" + localName + "> is in the namespace " + uri + "; use " + NAMESPACE + " or none");
        }
        if (depth == 1 && !localName.equals("co-module")) {
            throw refusal("the root element is <" + localName + ">, and must be <co-module>");
        }
        super.startElement(NAMESPACE, localName, qualifiedName, attributes);
    }

    @Override
    public void endElement(String uri, String localName, String qualifiedName) throws SAXException {
        depth--;
        super.endElement(NAMESPACE, localName, qualifiedName);
    }

    private SAXParseException refusal(String message) {
        return new SAXParseException(message, null, null, line(), -1);
    }
}
