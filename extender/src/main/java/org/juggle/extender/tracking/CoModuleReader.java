package org.juggle.extender.tracking;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.juggle.extender.descriptor.DescriptorException;
import org.juggle.extender.descriptor.DescriptorParser;
import org.juggle.extender.descriptor.Named;
import org.juggle.extender.descriptor.ServiceDescriptor;
import org.juggle.extender.descriptor.Spelling;
import org.juggle.extender.proxy.ClassSource;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.service.AcceleratedService;
import org.juggle.extender.service.BitstreamCatalog;
import org.juggle.extender.service.ServiceEnvironment;
import org.juggle.extender.support.BundleFiles;
import org.juggle.extender.support.BundleNames;
import org.juggle.extender.support.Log;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/** Turns a bundle's descriptors into services. A mistake costs at most the file or the service that it is in. */
final class CoModuleReader {
    private static final String HEADER = "Co-Module";
    private static final String CLASSES_OF = "juggle.classesOf";
    private static final String DEFAULT_PATH = "OSGI-INF/co-module.xml";

    private final BundleFiles files;
    private final ServiceEnvironment environment;
    private final List<AcceleratedService> services = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    /** The schema takes a moment to load, which a framework without co-modules is spared. */
    private static final class Parser {
        static final DescriptorParser INSTANCE = new DescriptorParser();

        private Parser() {}
    }

    CoModuleReader(BundleFiles files, ServiceEnvironment environment) {
        this.files = files;
        this.environment = environment;
    }

    static boolean hasDescriptors(Bundle bundle) {
        return bundle.getHeaders("").get(HEADER) != null
                || !BundleFiles.findIn(bundle, DEFAULT_PATH).isEmpty();
    }

    /** Whether it asks for the extender, or has the makings of a driver and a core. */
    static boolean isMeantAsCoModule(Bundle bundle) {
        return headerHas(bundle, Constants.REQUIRE_CAPABILITY, "(osgi.extender=juggle)")
                || (headerHas(bundle, Constants.IMPORT_PACKAGE, "org.juggle.comodule")
                        && !new BundleFiles(bundle, List::of)
                                .listDeeply("", "*.bit")
                                .isEmpty());
    }

    private static boolean headerHas(Bundle bundle, String name, String text) {
        String header = bundle.getHeaders("").get(name);
        return header != null && header.contains(text);
    }

    /** A host's header may name files of its fragments. A fragment's own header, or its default file, counts too. */
    CoModule read() {
        List<Bundle> sources = files.bundles();
        Set<BundleFiles.Entry> descriptors = new LinkedHashSet<>();
        for (Bundle bundle : sources) {
            String header = bundle.getHeaders("").get(HEADER);
            if (header == null) {
                descriptors.addAll(BundleFiles.findIn(bundle, DEFAULT_PATH));
            }
            for (String path : header == null ? List.<String>of() : pathsIn(header)) {
                List<BundleFiles.Entry> found =
                        bundle.equals(files.host()) ? files.find(path) : BundleFiles.findIn(bundle, path);
                if (found.isEmpty()) {
                    report(bundle, path, "the " + HEADER + " header names it, but the bundle does not hold it");
                }
                descriptors.addAll(found);
            }
        }
        if (descriptors.isEmpty() && problems.isEmpty()) {
            report(files.host(), DEFAULT_PATH, "the descriptor is missing, so the bundle has no accelerated service");
        }
        descriptors.forEach(this::readFile);
        List<String> folders = Stream.concat(Stream.of(""), boardFolders()).toList();
        services.forEach(service -> service.bitstreams().glanceAtFiles(folders));
        CoModule module = new CoModule(List.copyOf(services), List.copyOf(problems), sources);
        module.damagedBitstreams().forEach(Log::warn);
        return module;
    }

    /** As in any OSGi header, a path may be quoted, and may have parameters after it. */
    private static List<String> pathsIn(String header) {
        return Stream.of(header.split("[,;](?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)"))
                .map(String::strip)
                .filter(part -> part.startsWith("\"") || !part.contains("="))
                .map(path -> path.replace("\"", "").replaceFirst("^/+", ""))
                .filter(path -> !path.isEmpty())
                .distinct()
                .toList();
    }

    private void readFile(BundleFiles.Entry file) {
        try (InputStream bytes = file.open()) {
            Parser.INSTANCE.parse(bytes).forEach(descriptor -> addService(file, descriptor));
        } catch (DescriptorException e) {
            report(file, e);
        } catch (IOException e) {
            report(file.bundle(), file.path(), "it cannot be read: " + e.getMessage());
        }
    }

    private void addService(BundleFiles.Entry file, ServiceDescriptor descriptor) {
        try {
            if (services.stream().anyMatch(other -> other.name().equals(descriptor.name()))) {
                throw descriptor.error("the bundle has a service named " + descriptor.name()
                        + " already; give this one a name attribute of its own");
            }
            ServiceType type = new ServiceType(descriptor, classesOf(files.host()));
            // A service whose bitstream is missing can still run in Java, or in another region.
            descriptor.bitstreams().stream()
                    .filter(this::isMissing)
                    .forEach(bitstream -> report(file, missing(bitstream)));
            services.add(new AcceleratedService(descriptor, type, files, environment));
        } catch (DescriptorException e) {
            report(file, e);
        }
    }

    /** A program that embeds Juggle offers its own class loader for the bundles that it makes of its class path. */
    private static ClassSource classesOf(Bundle bundle) {
        BundleContext context = bundle.getBundleContext();
        ServiceReference<?>[] offered =
                context == null ? null : context.getBundle(0).getRegisteredServices();
        for (ServiceReference<?> service : offered == null ? List.<ServiceReference<?>>of() : List.of(offered)) {
            if (service.getProperty(CLASSES_OF) instanceof String prefix
                    && bundle.getLocation().startsWith(prefix)) {
                return ((ClassLoader) requireNonNull(context).getService(service))::loadClass;
            }
        }
        return bundle::loadClass;
    }

    private boolean isMissing(Named bitstream) {
        return files.find(bitstream.name()).isEmpty()
                && boardFolders()
                        .allMatch(board -> files.find(board + bitstream.name()).isEmpty());
    }

    private Stream<String> boardFolders() {
        return files.listDeeply(BitstreamCatalog.BOARDS, "*").stream()
                .map(path -> path.replaceFirst("^([^/]*/[^/]*/).*", "$1"))
                .distinct();
    }

    private DescriptorException missing(Named bitstream) {
        return bitstream.error("the bundle holds no file " + bitstream.name()
                + Spelling.suggest(
                        bitstream.name(), files.listDeeply("", "*.bi*"), "; paths start at the bundle's root"));
    }

    private void report(BundleFiles.Entry file, DescriptorException problem) {
        report(file.bundle(), file.path() + ", line " + problem.line(), String.valueOf(problem.getMessage()));
    }

    private void report(Bundle bundle, String place, String message) {
        String problem = "bundle " + BundleNames.of(bundle) + ", " + place + ": " + message.replaceAll("\\s+", " ");
        problems.add(problem);
        Log.warn(problem);
    }
}
