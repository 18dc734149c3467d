package org.juggle.extender.descriptor;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.juggle.extender.descriptor.xml.CallSizeXml;
import org.juggle.extender.descriptor.xml.CoModuleXml;
import org.juggle.extender.descriptor.xml.EntryXml;
import org.juggle.extender.descriptor.xml.MethodXml;
import org.juggle.extender.descriptor.xml.ProvideXml;
import org.juggle.extender.descriptor.xml.ReplayXml;
import org.juggle.extender.descriptor.xml.ServiceXml;
import org.juggle.extender.descriptor.xml.StateXml;
import org.juggle.extender.descriptor.xml.TextXml;

/** Turns what JAXB read into descriptors, and checks what the schema cannot. */
final class DescriptorReader {
    // It must not pass for a service.id or a key, and must be one word in a shell.
    private static final Pattern SERVICE_NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$.-]*");

    private final IdentityHashMap<Object, Integer> lines;

    DescriptorReader(IdentityHashMap<Object, Integer> lines) {
        this.lines = lines;
    }

    List<ServiceDescriptor> read(CoModuleXml module) throws DescriptorException {
        List<ServiceDescriptor> services = new ArrayList<>();
        for (ServiceXml service : module.getAcceleratedServices().getAcceleratedService()) {
            services.add(read(service));
        }
        return services;
    }

    private ServiceDescriptor read(ServiceXml service) throws DescriptorException {
        List<Named> interfaces = interfaces(service);
        Named serviceInterface = interfaces.get(0);
        String name = service.getName() != null ? service.getName() : simpleName(serviceInterface.name());
        if (!SERVICE_NAME.matcher(name).matches()) {
            throw serviceInterface.error(
                    "the name '" + name + "' must begin with a letter, and go on in letters, digits, '_', '.' or '-'");
        }
        List<Named> bitstreams = new ArrayList<>();
        for (TextXml bitstream : service.getFpgaService().getBitstream()) {
            bitstreams.add(named(bitstream, bitstream.getValue().strip().replaceFirst("^(\\.?/)+", ""), "<bitstream>"));
        }
        StateXml state = service.getState() != null ? service.getState() : new StateXml();
        List<ServiceDescriptor.Replay> setters = new ArrayList<>();
        for (ReplayXml setter : state.getReplay()) {
            setters.add(new ServiceDescriptor.Replay(
                    method(setter), setter.getKeep().equals("latest")));
        }
        TextXml javaClass = service.getJavaService();
        TextXml driver = service.getFpgaService().getDriver();
        return new ServiceDescriptor(
                name,
                interfaces,
                service.isRepeatable(),
                javaClass == null ? null : named(javaClass, javaClass.getValue(), "<java-service>"),
                named(driver, driver.getValue(), "<driver>"),
                List.copyOf(bitstreams),
                List.copyOf(setters),
                state.getExport() == null
                        ? null
                        : new ServiceDescriptor.StateMethods(method(state.getExport()), method(state.getImport())),
                sizeArguments(service),
                properties(service));
    }

    private List<Named> interfaces(ServiceXml service) throws DescriptorException {
        Map<String, Named> interfaces = new LinkedHashMap<>();
        if (service.getInterface() != null) {
            for (String name :
                    service.getInterface().replaceFirst("[\\s,]+$", "").split("[\\s,]+", -1)) {
                interfaces.putIfAbsent(name, named(service, name, "the interface attribute"));
            }
        }
        if (service.getService() != null) {
            for (ProvideXml provide : service.getService().getProvide()) {
                interfaces.putIfAbsent(
                        provide.getInterface(), named(provide, provide.getInterface(), "the interface attribute"));
            }
        }
        if (interfaces.isEmpty()) {
            throw new DescriptorException(
                    lines.getOrDefault(service, 1), "<accelerated-service> needs an interface attribute");
        }
        return List.copyOf(interfaces.values());
    }

    private static String simpleName(String className) {
        return className.substring(Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1);
    }

    private Map<Named, Integer> sizeArguments(ServiceXml service) throws DescriptorException {
        Map<Named, Integer> arguments = new LinkedHashMap<>();
        if (service.getCallSizes() != null) {
            for (CallSizeXml size : service.getCallSizes().getCallSize()) {
                arguments.put(named(size, size.getMethod(), "the method attribute"), size.getArgument());
            }
        }
        return arguments;
    }

    private Map<String, Object> properties(ServiceXml service) throws DescriptorException {
        // OSGi refuses keys that differ only in case.
        Map<String, Object> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (service.getServiceProperties() != null) {
            for (EntryXml entry : service.getServiceProperties().getEntry()) {
                Named key = named(entry, entry.getKey(), "the key attribute");
                if (properties.put(key.name(), PropertyValues.of(entry, key)) != null) {
                    throw key.error("the property '" + key.name() + "' is given twice");
                }
            }
        }
        return properties;
    }

    private Named method(MethodXml element) throws DescriptorException {
        return named(element, element.getMethod(), "the method attribute");
    }

    private Named named(Object element, String text, String what) throws DescriptorException {
        Named named = new Named(text.strip(), lines.getOrDefault(element, 1));
        if (named.name().isEmpty()) {
            throw named.error(what + " is empty");
        }
        return named;
    }
}
