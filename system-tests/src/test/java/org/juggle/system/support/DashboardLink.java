package org.juggle.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;

/** The link that Juggle prints. */
public record DashboardLink(URI link) {
    public String get(String path) throws IOException {
        URLConnection connection = link.resolve(path).toURL().openConnection();
        connection.setRequestProperty("Authorization", link.getFragment().replace("token=", "Bearer "));
        try (InputStream answer = connection.getInputStream()) {
            return new String(answer.readAllBytes(), UTF_8);
        }
    }
}
