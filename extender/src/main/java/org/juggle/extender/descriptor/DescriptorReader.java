package org.juggle.extender.descriptor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Turns a valid document into descriptors, and checks what the schema cannot. */
final class DescriptorReader {
    // It must not pass for a service.id or a key, and must be one word in a shell.
    private static final Pattern SERVICE_NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$.-]*");

    private DescriptorReader() {}

    static List<ServiceDescriptor> servicesOf(Element document) throws DescriptorException {
        List<ServiceDescriptor> services = new ArrayList<>();
        for (Element service : document.all("co-module", "accelerated-services", "accelerated-service")) {
            services.add(read(service));
        }
        return services;
    }

    private static ServiceDescriptor read(Element service) throws DescriptorException {
        List<Named> interfaces = interfaces(service);
        Named serviceInterface = interfaces.get(0);
        String name = Objects.requireNonNullElse(service.token("name"), simpleName(serviceInterface.name()));
        if (!SERVICE_NAME.matcher(name).matches()) {
            throw serviceInterface.error(
                    "the name '" + name + "' must begin with a letter, and go on in letters, digits, '_', '.' or '-'");
        }
        List<Named> bitstreams = new ArrayList<>();
        for (Element bitstream : service.all("fpga-service", "bitstream")) {
            String path = bitstream.text().strip().replaceFirst("^(\\.?/)+", "");
            bitstreams.add(named(bitstream, path, "<bitstream>"));
        }
        List<ServiceDescriptor.Replay> setters = new ArrayList<>();
        for (Element setter : service.all("state", "replay")) {
            setters.add(new ServiceDescriptor.Replay(
                    attribute(setter, "method"), setter.required("keep").equals("latest")));
        }
        List<Element> javaClass = service.all("java-service");
        List<Element> export = service.all("state", "export");
        return new ServiceDescriptor(
                name,
                interfaces,
                List.of("true", "1").contains(service.required("repeatable")),
                javaClass.isEmpty() ? null : text(javaClass.get(0)),
                text(service.all("fpga-service", "driver").get(0)),
                List.copyOf(bitstreams),
                List.copyOf(setters),
                export.isEmpty()
                        ? null
                        : new ServiceDescriptor.StateMethods(
                                attribute(export.get(0), "method"),
                                attribute(service.all("state", "import").get(0), "method")),
                sizeArguments(service),
                properties(service));
    }

    private static List<Named> interfaces(Element service) throws DescriptorException {
        Map<String, Named> interfaces = new LinkedHashMap<>();
        String listed = service.token("interface");
        if (listed != null) {
            for (String name : listed.replaceFirst("[\\s,]+$", "").split("[\\s,]+", -1)) {
                interfaces.putIfAbsent(name, named(service, name, "the interface attribute"));
            }
        }
        for (Element provide : service.all("service", "provide")) {
            interfaces.putIfAbsent(provide.required("interface"), attribute(provide, "interface"));
        }
        if (interfaces.isEmpty()) {
            throw new DescriptorException(service.line(), "<accelerated-service> needs an interface attribute");
        }
        return List.copyOf(interfaces.values());
    }

    private static String simpleName(String className) {
        return className.substring(Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1);
    }

    private static Map<Named, Integer> sizeArguments(Element service) throws DescriptorException {
        Map<Named, Integer> arguments = new LinkedHashMap<>();
        for (Element size : service.all("call-sizes", "call-size")) {
            arguments.put(attribute(size, "method"), Integer.valueOf(size.required("argument")));
        }
        return arguments;
    }

    private static Map<String, Object> properties(Element service) throws DescriptorException {
        // OSGi refuses keys that differ only in case.
        Map<String, Object> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Element entry : service.all("service-properties", "entry")) {
            Named key = attribute(entry, "key");
            if (properties.put(key.name(), PropertyValues.of(entry, key)) != null) {
                throw key.error("the property '" + key.name() + "' is given twice");
            }
        }
        return properties;
    }

    private static Named attribute(Element element, String name) throws DescriptorException {
        return named(element, element.required(name), "the " + name + " attribute");
    }

    private static Named text(Element element) throws DescriptorException {
        return named(element, element.text(), "<" + element.name() + ">");
    }

    private static Named named(Element element, String text, String what) throws DescriptorException {
        Named named = new Named(text.strip(), element.line());
        if (named.name().isEmpty()) {
            throw named.error(what + " is empty");
        }
        return named;
    }
}
