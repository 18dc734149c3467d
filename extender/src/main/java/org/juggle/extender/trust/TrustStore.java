package org.juggle.extender.trust;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the trusted keys from a PKCS #12 or JKS key store, or from a file of certificates in PEM or DER. */
final class TrustStore {
    private TrustStore() {}

    static Set<PublicKey> read(Path file, @Nullable String password) throws IOException, GeneralSecurityException {
        if (!Files.isRegularFile(file)) {
            throw new NoSuchFileException(file.toString());
        }
        KeyStore store;
        try {
            store = KeyStore.getInstance(file.toFile(), password == null ? null : password.toCharArray());
        } catch (KeyStoreException noKeyStore) {
            return readCertificates(file);
        }
        Set<PublicKey> keys = new HashSet<>();
        for (String alias : Collections.list(store.aliases())) {
            Certificate certificate = store.getCertificate(alias);
            if (certificate != null) {
                keys.add(certificate.getPublicKey());
            }
        }
        return keys;
    }

    private static Set<PublicKey> readCertificates(Path file) throws IOException, CertificateException {
        Set<PublicKey> keys = new HashSet<>();
        try (InputStream text = Files.newInputStream(file)) {
            CertificateFactory.getInstance("X.509")
                    .generateCertificates(text)
                    .forEach(certificate -> keys.add(certificate.getPublicKey()));
        } catch (CertificateException e) {
            throw new CertificateException("it is neither a key store nor a file of certificates", e);
        }
        return keys;
    }
}
