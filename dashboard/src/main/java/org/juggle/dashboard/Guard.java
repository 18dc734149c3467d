package org.juggle.dashboard;

import static jakarta.servlet.http.HttpServletResponse.SC_FORBIDDEN;
import static jakarta.servlet.http.HttpServletResponse.SC_UNAUTHORIZED;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides who is served. It looks up no name, as whoever owns a name decides what it resolves to. */
final class Guard {
    private static final Pattern HOST = Pattern.compile("(\\[[^\\]]+]|[^:]+)(:\\d{1,5})?");
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
    private static final Pattern IPV6 = Pattern.compile("\\[?([\\p{XDigit}:.]*:[\\p{XDigit}:.]*)(%[^\\]]*)?]?");

    private final List<String> names;
    private final Token token;

    /** {@code names} are those that the dashboard goes by, beside its address and {@code localhost}. */
    Guard(List<String> names, Token token) {
        this.names = names.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .toList();
        this.token = token;
    }

    /** Keeps out other sites' pages, and those whose name has been pointed at this address. */
    void checkSite(@Nullable String host, @Nullable String origin, String localAddress) throws Refusal {
        Matcher parts = HOST.matcher(host == null ? "" : host.toLowerCase(Locale.ROOT));
        if (!parts.matches() || !isOwn(parts.group(1), localAddress)) {
            throw new Refusal(
                    SC_FORBIDDEN, "the Host header names another machine; --dashboard-host allows a name for this one");
        }
        if (origin != null
                && !origin.equalsIgnoreCase("http://" + host)
                && !origin.equalsIgnoreCase("https://" + host)) {
            throw new Refusal(SC_FORBIDDEN, "the request comes from another site's page");
        }
    }

    /** Any port will do, as a tunnel changes it. */
    private boolean isOwn(String name, String localAddress) {
        return name.equals("localhost")
                || names.contains(name)
                || isLoopback(name)
                || (literal(name).isPresent() && literal(name).equals(literal(localAddress)));
    }

    void checkToken(@Nullable String authorization) throws Refusal {
        if (authorization == null || !token.isIn(authorization)) {
            throw new Refusal(SC_UNAUTHORIZED, authorization == null ? "a token is needed" : "the token is wrong");
        }
    }

    private static boolean isLoopback(String address) {
        return literal(address).filter(InetAddress::isLoopbackAddress).isPresent();
    }

    private static Optional<InetAddress> literal(String text) {
        Matcher ipv6 = IPV6.matcher(text);
        if (!ipv6.matches() && !IPV4.matcher(text).matches()) {
            return Optional.empty();
        }
        try {
            return Optional.of(InetAddress.getAllByName(ipv6.matches() ? "[" + ipv6.group(1) + "]" : text)[0]);
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }
}
