package org.juggle.kit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.connect.ModuleConnector;

/** What {@link JuggleTest} does. */
final class JuggleExtension implements BeforeEachCallback, AfterEachCallback, ParameterResolver {
    private static final ExtensionContext.Namespace OWN = ExtensionContext.Namespace.create(JuggleExtension.class);

    private record Running(JuggleFramework framework, Juggler juggler, JuggleTest settings) {}

    @Override
    public void beforeEach(ExtensionContext context) throws IOException, LaunchException, BundleException {
        JuggleTest settings = Stream.iterate(
                        context, Objects::nonNull, inner -> inner.getParent().orElse(null))
                .flatMap(scope -> AnnotationSupport.findAnnotation(scope.getElement(), JuggleTest.class).stream())
                .findFirst()
                .orElseThrow();
        if (!Objects.equals(Bundle.class.getProtectionDomain(), ModuleConnector.class.getProtectionDomain())) {
            throw new LaunchException(
                    "an older OSGi API comes first on the test's class path; list juggle-kit before it");
        }
        UnpackedBundle bundle = new UnpackedBundle(Path.of(settings.classes()));
        Launcher launcher =
                new Launcher(Home.fromProperty()).board(settings.board()).withoutCoModules();
        // Or a test would see Java's answers in place of the core's wrong ones.
        launcher.property(Juggler.CHECKS_PROPERTY, "off");
        bundle.packages().forEach(launcher::sharePackage);
        JuggleFramework framework = launcher.start();
        Juggler juggler = framework.juggler();
        context.getStore(OWN).put(Running.class, new Running(framework, juggler, settings));
        framework.context().installBundle(settings.classes(), bundle.jar()).start();
        List<String> problems = juggler.snapshot().problems();
        if (!problems.isEmpty()) {
            throw new AssertionError(String.join("\n", problems));
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Running running = context.getStore(OWN).remove(Running.class, Running.class);
        if (running == null) {
            return;
        }
        List<ServiceStatus> services = running.juggler.snapshot().services();
        running.framework.close();
        for (ServiceStatus service : services) {
            if (service.faults() != 0 && !running.settings.expectsFaults()) {
                throw new AssertionError(service.name() + " had a hardware fault: "
                        + service.lastFault().orElse(""));
            }
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        Running running = context.getStore(OWN).get(Running.class, Running.class);
        return running != null
                && (type == Juggler.class
                        || type == JuggleFramework.class
                        || !namesOf(type, running).isEmpty());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        Running running = requireNonNull(context.getStore(OWN).get(Running.class, Running.class));
        if (type == Juggler.class || type == JuggleFramework.class) {
            return type == Juggler.class ? running.juggler : running.framework;
        }
        List<String> names = parameter
                .findAnnotation(Named.class)
                .map(named -> List.of(named.value()))
                .orElse(namesOf(type, running));
        if (names.size() > 1) {
            throw new ParameterResolutionException(
                    "say with @Named which " + type.getSimpleName() + " is meant: " + String.join(", ", names));
        }
        try {
            return running.juggler
                    .openSession(names.get(0), type, running.framework.context().getBundle())
                    .service();
        } catch (JuggleException e) {
            throw new ParameterResolutionException(String.valueOf(e.getMessage()), e);
        }
    }

    private static List<String> namesOf(Class<?> type, Running running) {
        return running.juggler.snapshot().services().stream()
                .filter(service -> service.interfaceName().equals(type.getName()))
                .map(ServiceStatus::name)
                .toList();
    }
}
