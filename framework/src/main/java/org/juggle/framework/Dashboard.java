package org.juggle.framework;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;

/**
 * Where the dashboard listens, and whom it serves.
 *
 * @param address with port 0 for any free one
 * @param tokenFile holds what clients must show. Without it one is made up, which is allowed only on loopback.
 * @param hosts the names by which clients reach this machine, beside its address and {@code localhost}
 */
public record Dashboard(InetSocketAddress address, @Nullable Path tokenFile, List<String> hosts) {
    private static final String JETTY = "org.apache.felix.http.jetty.";
    private static final String TOKEN_FILE = "juggle.dashboard.tokenFile";

    /** Jetty needs SLF4J, whose bundle asks for a service loader. Nothing is logged through it, so none is needed. */
    private static final String SLF4J_NEEDS =
            "osgi.extender;osgi.extender=osgi.serviceloader.processor;version:Version=1.0,"
                    + "osgi.serviceloader;osgi.serviceloader=org.slf4j.spi.SLF4JServiceProvider";

    private static final Pattern ADDRESS = Pattern.compile("(?:(\\[.+]|[^:]+):)?(\\d{1,5})");
    private static final int LAST_PORT = 65_535;

    /** Reads {@code PORT}, which is on loopback, or {@code ADDRESS:PORT}. */
    public static InetSocketAddress addressOf(String text) throws LaunchException {
        Matcher parts = ADDRESS.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > LAST_PORT) {
            throw new LaunchException("'" + text + "' is neither PORT nor ADDRESS:PORT");
        }
        return new InetSocketAddress(
                parts.group(1) == null ? "127.0.0.1" : parts.group(1), Integer.parseInt(parts.group(2)));
    }

    /** Returns it with its port settled. Jetty would only log that a port is taken. */
    Dashboard checked(FrameworkKind kind) throws LaunchException {
        if (kind == FrameworkKind.CONCIERGE) {
            throw new LaunchException("the dashboard needs a newer OSGi than Concierge's; use felix or equinox");
        }
        if (address.isUnresolved()) {
            throw new LaunchException("the dashboard's address " + address.getHostString() + " is unknown");
        }
        if (tokenFile == null && !address.getAddress().isLoopbackAddress()) {
            throw new LaunchException("on " + address.getHostString()
                    + " other machines could reach the dashboard, so it needs a token of your own:"
                    + " give --dashboard-token-file");
        }
        try (ServerSocket probe = new ServerSocket(address.getPort(), 1, address.getAddress())) {
            return new Dashboard(new InetSocketAddress(address.getAddress(), probe.getLocalPort()), tokenFile, hosts);
        } catch (IOException e) {
            throw new LaunchException(
                    "the dashboard cannot listen on " + address.getHostString() + ":" + address.getPort() + ": "
                            + String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT),
                    e);
        }
    }

    /** The threads and the timeout are what bound the cost of slow clients. */
    Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
        properties.put(Constants.FRAMEWORK_SYSTEMCAPABILITIES_EXTRA, SLF4J_NEEDS);
        properties.put("org.apache.felix.http.host", address.getAddress().getHostAddress());
        properties.put("org.osgi.service.http.port", String.valueOf(address.getPort()));
        properties.put("org.apache.felix.http.timeout", "10000");
        properties.put(JETTY + "threadpool.max", "16");
        properties.put(JETTY + "acceptors", "1");
        properties.put(JETTY + "selectors", "1");
        properties.put(JETTY + "sendServerHeader", "false");
        properties.put("org.apache.felix.http.log.level", "1");
        properties.put("juggle.dashboard.hosts", String.join(",", hosts));
        if (tokenFile != null) {
            properties.put(TOKEN_FILE, tokenFile.toString());
        }
        return properties;
    }

    /** Returns the link to the page, once it is served. */
    URI start(JuggleFramework framework) throws IOException, BundleException, LaunchException {
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
        framework.startGroups(List.of("http", "dashboard"));
        if (framework
                .references("org.osgi.service.servlet.runtime.HttpServiceRuntime")
                .isEmpty()) {
            throw new LaunchException("the dashboard's web server did not start on port " + address.getPort());
        }
        InetAddress host = address.getAddress();
        String name = host instanceof Inet6Address ? "[" + host.getHostAddress() + "]" : host.getHostAddress();
        return URI.create("http://" + (host.isAnyLocalAddress() ? "localhost" : name) + ":" + address.getPort() + "/"
                + signIn(framework));
    }

    /** A token from the user's file lasts, so it goes into no link. */
    private static String signIn(JuggleFramework framework) throws IOException {
        if (framework.context().getProperty(TOKEN_FILE) != null) {
            return "";
        }
        Bundle page = Stream.of(framework.context().getBundles())
                .filter(bundle -> "org.juggle.dashboard".equals(bundle.getSymbolicName()))
                .findFirst()
                .orElseThrow();
        return "#token=" + Files.readString(page.getDataFile("token").toPath());
    }
}
