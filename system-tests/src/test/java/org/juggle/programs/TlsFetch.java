package org.juggle.programs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** Fetches a file from a server on loopback. Arguments: its port and certificate, a protocol, a suite and a path. */
public final class TlsFetch {
    private TlsFetch() {}

    public static void main(String[] arguments) throws Exception {
        KeyStore trusted = KeyStore.getInstance("JKS");
        trusted.load(null, null);
        try (InputStream certificate = Files.newInputStream(Path.of(arguments[1]))) {
            trusted.setCertificateEntry(
                    "server", CertificateFactory.getInstance("X.509").generateCertificate(certificate));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        try (SSLSocket socket =
                (SSLSocket) context.getSocketFactory().createSocket("127.0.0.1", Integer.parseInt(arguments[0]))) {
            socket.setEnabledProtocols(new String[] {arguments[2]});
            socket.setEnabledCipherSuites(new String[] {arguments[3]});
            socket.getOutputStream().write(("GET /" + arguments[4] + " HTTP/1.0\r\n\r\n").getBytes(US_ASCII));
            socket.getInputStream().transferTo(System.out);
            System.out.flush();
        }
    }
}
