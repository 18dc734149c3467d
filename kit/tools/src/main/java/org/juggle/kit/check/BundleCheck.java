package org.juggle.kit.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.juggle.comodule.Tolerance;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Snapshot;
import org.juggle.flow.CoreFlow;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.FrameworkWiring;

/** Checks each service of a co-module on the virtual board. */
public final class BundleCheck {
    private static final Pattern NOTES = Pattern.compile(CoreFlow.NOTES + "/(\\w+)\\.txt");

    /**
     * How to check.
     *
     * @param calls in each of the six kinds of sequence
     * @param waveformOf where a failing service's waveform goes
     * @param tolerance a {@link Tolerance}'s amount, in place of what the samples say
     * @param samples calls to make in place of the bundle's own
     * @param withSpeeds whether a service that passes is also timed
     * @param progress hears now and then how far a long check is
     */
    public record Settings(
            long seed,
            int calls,
            Function<String, Path> waveformOf,
            Optional<Double> tolerance,
            Optional<Samples> samples,
            boolean withSpeeds,
            Consumer<String> progress) {}

    /** The mistakes that the extender found in a descriptor. */
    public static final class BadDescriptor extends IOException {
        private static final long serialVersionUID = 1L;

        public final transient List<String> problems;

        BadDescriptor(List<String> problems) {
            super(String.join("; ", problems));
            this.problems = problems;
        }
    }

    private BundleCheck() {}

    /**
     * Reports on each service as it ends.
     *
     * @param jars the co-module, and then any bundles that must run beside it
     * @param libraries jars that it may import packages from
     */
    public static void run(
            Launcher launcher, List<Path> jars, List<Path> libraries, Settings settings, Consumer<Verdict> report)
            throws IOException, LaunchException, JuggleException {
        // The extender's own checks would take a wrong core away before its smallest failing call is found.
        launcher.property(Juggler.CHECKS_PROPERTY, "off");
        try (JuggleFramework framework = launcher.withoutCoModules().start()) {
            Bundle bundle = start(framework.context(), jars, libraries);
            Juggler juggler = framework.juggler();
            Snapshot snapshot = juggler.snapshot();
            if (!snapshot.problems().isEmpty()) {
                throw new BadDescriptor(snapshot.problems());
            }
            List<ServiceStatus> services = snapshot.services().stream()
                    .filter(service -> service.key().startsWith(bundle.getBundleId() + "/"))
                    .toList();
            if (services.isEmpty()) {
                throw new IOException(jars.get(0) + " is no co-module: it has no OSGI-INF/co-module.xml");
            }
            Samples samples = settings.samples.isPresent() ? settings.samples.get() : samplesOf(bundle);
            List<Class<?>> types = new ArrayList<>();
            for (ServiceStatus service : services) {
                types.add(bundle.loadClass(service.interfaceName()));
            }
            samples.requireAllUsedBy(types);
            Tolerance tolerance = new Tolerance(settings.tolerance.orElse(samples.tolerance()));
            for (ServiceStatus service : services) {
                Class<?> type = bundle.loadClass(service.interfaceName());
                AgreementRule rule = AgreementRule.of(service, bundle, tolerance);
                Verdict verdict;
                try (Progress progress = new Progress(service.name(), Progress.USUAL_PERIOD, settings.progress)) {
                    ServicePair sides = new ServicePair(
                            juggler, service.name(), type, framework.context().getBundle(), bundle, rule, progress);
                    verdict = new ServiceCheck(sides, settings, samples.of(type)).run();
                }
                report.accept(verdict);
                juggler.release(service.name());
            }
        } catch (ClassNotFoundException e) {
            throw new LinkageError("the extender has loaded it", e);
        }
    }

    private static Samples samplesOf(Bundle bundle) throws IOException {
        URL entry = bundle.getEntry(Samples.IN_BUNDLE);
        try (InputStream text = entry == null ? InputStream.nullInputStream() : entry.openStream()) {
            return new Samples(Samples.IN_BUNDLE, new String(text.readAllBytes(), UTF_8));
        }
    }

    /** What the build has noted of each core in a jar: its area and delay, and where its simulation may be off. */
    public static List<String> notesIn(Path bundle) throws IOException {
        List<String> notes = new ArrayList<>();
        try (JarFile jar = new JarFile(bundle.toFile())) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                Matcher core = NOTES.matcher(entry.getName());
                if (core.matches()) {
                    new String(jar.getInputStream(entry).readAllBytes(), UTF_8)
                            .lines()
                            .forEach(line -> notes.add(core.group(1) + "_core: " + line.replaceFirst("\\.?$", ".")));
                }
            }
        }
        return notes;
    }

    private static void offer(BundleContext context, Path library) throws IOException {
        try (InputStream content = Files.newInputStream(library)) {
            context.installBundle(library.toUri().toString(), content);
        } catch (BundleException e) {
            // The framework has it already, or it is no bundle. If it was needed, starting the co-module says so.
        }
    }

    private static Bundle start(BundleContext context, List<Path> jars, List<Path> libraries) throws IOException {
        List<Bundle> bundles = new ArrayList<>();
        Path current = jars.get(0);
        try {
            for (Path jar : jars) {
                current = jar;
                try (InputStream content = Files.newInputStream(jar)) {
                    bundles.add(context.installBundle(jar.toUri().toString(), content));
                }
            }
            if (!context.getBundle().adapt(FrameworkWiring.class).resolveBundles(bundles)) {
                for (Path library : libraries) {
                    offer(context, library);
                }
            }
            for (int index = jars.size() - 1; index >= 0; index--) {
                current = jars.get(index);
                bundles.get(index).start();
            }
        } catch (BundleException e) {
            throw new IOException(current + " cannot start as a bundle: " + e.getMessage(), e);
        }
        return bundles.get(0);
    }
}
