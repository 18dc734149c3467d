package org.juggle.jce.sessions;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Loads the framework out of the program's sight, so that neither meets the other's OSGi or BouncyCastle. They share
 * only this package and the services' interfaces.
 */
public final class HostLoader extends URLClassLoader {
    private static final String HOST = "org.juggle.jce.embedded.EmbeddedHost";

    static {
        registerAsParallelCapable();
    }

    private HostLoader(URL[] jars) {
        super("juggle", jars, getPlatformClassLoader());
    }

    /** Starts the framework, and returns the thread that does. It is a daemon, so the framework's threads are too. */
    public static Thread start(Host host, Sessions sessions, Consumer<Throwable> onFailure) {
        Runnable start = () -> {
            try {
                sessions.connect(host.start());
            } catch (IOException | RuntimeException | LinkageError e) {
                onFailure.accept(e);
            }
        };
        Thread thread = new Thread(null, start, "juggle-start", 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(getPlatformClassLoader());
        thread.start();
        return thread;
    }

    /** The host of the distribution that the provider's jar lies in, or that {@code juggle.home} names. */
    public static Host load() throws IOException {
        try {
            Path own = Path.of(HostLoader.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            Path home = Path.of(System.getProperty(
                            "juggle.home", own.toRealPath().resolve("../../..").toString()))
                    .toAbsolutePath()
                    .normalize();
            if (!Files.isDirectory(home.resolve("frameworks"))) {
                throw new IOException(home + " is not Juggle's distribution; set the system property juggle.home");
            }
            List<URL> jars = new ArrayList<>(List.of(own.toUri().toURL()));
            for (String folder : List.of("lib", "bundles/api")) {
                try (DirectoryStream<Path> files = Files.newDirectoryStream(home.resolve(folder), "*.jar")) {
                    for (Path jar : files) {
                        jars.add(jar.toUri().toURL());
                    }
                }
            }
            return (Host) new HostLoader(jars.toArray(URL[]::new))
                    .loadClass(HOST)
                    .getConstructor(Path.class)
                    .newInstance(home);
        } catch (InvocationTargetException e) {
            throw new IOException(requireNonNull(e.getCause()).getMessage(), e.getCause());
        } catch (ReflectiveOperationException | URISyntaxException e) {
            throw new IOException("the provider cannot find its framework: " + e, e);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        boolean shared = name.startsWith("org.juggle.services.") || name.startsWith(Host.class.getPackageName() + ".");
        return shared ? Class.forName(name, false, Host.class.getClassLoader()) : super.loadClass(name, resolve);
    }
}
