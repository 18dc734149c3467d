package org.juggle.extender.trust;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.security.CodeSigner;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;

/**
 * Checks a bundle's signatures on the entries that the framework serves. Frameworks differ in what they verify, and
 * some verify nothing, so the JDK's own verifier is run on those entries.
 */
final class Signatures {
    private static final Pattern SIGNATURE_FILE =
            Pattern.compile("META-INF/[^/]+\\.(SF|RSA|DSA|EC)", Pattern.CASE_INSENSITIVE);

    private Signatures() {}

    /** Absent if a trusted key has signed every entry, and none is gone. */
    static Optional<String> flaw(Bundle bundle, Set<Bundle> fragments, Set<PublicKey> trusted) {
        try {
            Set<String> found = filesOf(bundle, fragments);
            if (found.stream().noneMatch(SIGNATURE_FILE.asMatchPredicate())) {
                return Optional.of("it is not signed");
            }
            // The verifier needs the manifest first, and then the signatures.
            List<String> paths = new ArrayList<>(found);
            paths.sort(Comparator.comparing((String path) -> !path.equals(JarFile.MANIFEST_NAME))
                    .thenComparing(path -> !SIGNATURE_FILE.matcher(path).matches()));
            try (JarInputStream jar = new JarInputStream(new BundleAsJar(bundle, paths))) {
                return flawInEntries(jar, trusted).or(() -> removedEntry(jar.getManifest(), found));
            }
        } catch (SecurityException e) {
            return Optional.of("it was changed after it was signed (" + e.getMessage() + ")");
        } catch (IOException | IllegalStateException | IllegalArgumentException e) {
            return Optional.of("it cannot be read (" + e.getMessage() + ")");
        }
    }

    /** Concierge's {@code getEntryPaths} misses a folder without an entry of its own, so all are found at once. */
    private static Set<String> filesOf(Bundle bundle, Set<Bundle> fragments) {
        Enumeration<URL> entries = bundle.findEntries("/", "*", true);
        Set<String> files = new TreeSet<>();
        for (URL entry : entries == null ? List.<URL>of() : Collections.list(entries)) {
            String path = entry.getFile().replaceFirst("^/", "") + (entry.getRef() == null ? "" : "#" + entry.getRef());
            boolean isFragments = bundle.getEntry("/" + path) == null
                    && fragments.stream().anyMatch(fragment -> fragment.getEntry("/" + path) != null);
            if (!path.endsWith("/") && !isFragments) {
                files.add(path);
            }
        }
        return files;
    }

    private static Optional<String> flawInEntries(JarInputStream jar, Set<PublicKey> trusted) throws IOException {
        String firstUntrusted = null;
        boolean anyTrusted = false;
        for (JarEntry entry = jar.getNextJarEntry(); entry != null; entry = jar.getNextJarEntry()) {
            // An entry has signers only once it has been read to its end.
            jar.transferTo(OutputStream.nullOutputStream());
            if (SIGNATURE_FILE.matcher(entry.getName()).matches()) {
                continue;
            }
            if (isSignedBy(entry, trusted)) {
                anyTrusted = true;
            } else if (firstUntrusted == null) {
                firstUntrusted = entry.getName();
            }
        }
        if (!anyTrusted) {
            return Optional.of("no trusted key has signed it");
        }
        return Optional.ofNullable(firstUntrusted).map(name -> name + " was added after it was signed");
    }

    /** Only the signer's own certificate counts: anybody can put a trusted one further up a chain. */
    private static boolean isSignedBy(JarEntry entry, Set<PublicKey> trusted) {
        CodeSigner[] signers = entry.getCodeSigners();
        return signers != null
                && Stream.of(signers)
                        .map(signer ->
                                signer.getSignerCertPath().getCertificates().get(0))
                        .anyMatch(certificate -> trusted.contains(certificate.getPublicKey()));
    }

    private static Optional<String> removedEntry(Manifest manifest, Set<String> found) {
        return manifest.getEntries().entrySet().stream()
                .filter(section -> section.getValue().keySet().stream()
                        .anyMatch(key -> key.toString().endsWith("-Digest")))
                .map(section -> section.getKey())
                .filter(path -> !path.endsWith("/") && !found.contains(path))
                .findFirst()
                .map(path -> path + " was removed after it was signed");
    }
}
