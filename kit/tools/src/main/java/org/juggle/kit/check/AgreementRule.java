package org.juggle.kit.check;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Agreeing;
import org.juggle.comodule.Tolerance;
import org.juggle.controller.ServiceStatus;
import org.osgi.framework.Bundle;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * When a value of the hardware's is as good as Java's.
 *
 * @param judge the service's Java class, if that is {@link Agreeing}
 */
record AgreementRule(Tolerance tolerance, Optional<Class<? extends Agreeing>> judge) {
    static AgreementRule of(ServiceStatus service, Bundle bundle, Tolerance tolerance)
            throws IOException, ClassNotFoundException {
        Optional<String> name = javaClassOf(service, bundle.getEntry("OSGI-INF/co-module.xml"));
        Class<?> java = name.isPresent() ? bundle.loadClass(name.get()) : Object.class;
        return new AgreementRule(
                tolerance,
                Agreeing.class.isAssignableFrom(java)
                        ? Optional.of(java.asSubclass(Agreeing.class))
                        : Optional.empty());
    }

    /** The extender has accepted the descriptor. */
    private static Optional<String> javaClassOf(ServiceStatus service, @Nullable URL descriptor) throws IOException {
        if (descriptor == null) {
            return Optional.empty();
        }
        try (InputStream text = descriptor.openStream()) {
            DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultNSInstance();
            parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            NodeList classes = parsers.newDocumentBuilder().parse(text).getElementsByTagNameNS("*", "java-service");
            for (int at = 0; at < classes.getLength(); at++) {
                Element entry = (Element) classes.item(at).getParentNode();
                if (entry.hasAttribute("name")
                        ? entry.getAttribute("name").equals(service.name())
                        : entry.getAttribute("interface").contains(service.interfaceName())) {
                    return Optional.of(classes.item(at).getTextContent().strip());
                }
            }
            return Optional.empty();
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException("the descriptor cannot be read: " + e.getMessage(), e);
        }
    }

    Differences differences(Call call, Call.Outcome java, Call.Outcome hardware) {
        Differences differences = new Differences(tolerance.amount());
        add(differences, "result", call, java.result(), hardware.result());
        for (int index = 0; index < java.arguments().size(); index++) {
            add(
                    differences,
                    "argument" + (index + 1),
                    call,
                    java.arguments().get(index),
                    hardware.arguments().get(index));
        }
        return differences;
    }

    private void add(
            Differences differences, String place, Call call, @Nullable Object java, @Nullable Object hardware) {
        if (judge.isEmpty() || java == null || hardware == null) {
            differences.add(place, java, hardware);
        } else if (!new Differences(tolerance.amount())
                .add(place, java, hardware)
                .areNone()) {
            objection(judge.get(), call, java, hardware)
                    .ifPresent(
                            objection -> differences.add(place, java, hardware).explain(objection));
        }
    }

    private static Optional<String> objection(
            Class<? extends Agreeing> judge, Call call, Object java, Object hardware) {
        try {
            return judge.getConstructor()
                            .newInstance()
                            .agree(
                                    call.method().getName(),
                                    Arrays.asList(call.freshArguments()),
                                    view(java),
                                    view(hardware))
                    ? Optional.empty()
                    : Optional.of(judge.getSimpleName() + ".agree returns false.");
        } catch (ReflectiveOperationException | RuntimeException e) {
            return Optional.of(judge.getSimpleName() + ".agree throws " + e);
        }
    }

    /** So that a rule may read a buffer. */
    private static Object view(Object value) {
        return value instanceof Buffer buffer ? buffer.duplicate() : value;
    }
}
