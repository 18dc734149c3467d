package org.juggle.framework;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import org.osgi.framework.launch.FrameworkFactory;

/** Loads each framework's jar once, in a class loader of its own: the three clash on one class path. */
final class FrameworkFactories {
    private static final Map<Path, FrameworkFactory> LOADED = new HashMap<>();

    private FrameworkFactories() {}

    static synchronized FrameworkFactory of(Path jar) throws IOException {
        LOADED.keySet().removeIf(Files::notExists);
        FrameworkFactory factory = LOADED.get(jar);
        if (factory == null) {
            ClassLoader loader = new URLClassLoader(
                    new URL[] {jar.toRealPath().toUri().toURL()}, FrameworkFactories.class.getClassLoader());
            factory = ServiceLoader.load(FrameworkFactory.class, loader).stream()
                    .filter(provider -> provider.type().getClassLoader() == loader)
                    .findFirst()
                    .orElseThrow(() -> new IOException(jar + " holds no OSGi framework"))
                    .get();
            LOADED.put(jar, factory);
        }
        return factory;
    }
}
