package org.juggle.extender.service;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.security.DigestInputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.standing.Standing;
import org.juggle.extender.standing.TrackRecord;
import org.juggle.extender.support.BundleFiles;
import org.juggle.extender.support.BundleNames;

/** What is known of a service's core: from its build, and from its time in this installation. Thread-safe. */
public final class CoreHistory {
    /** A bundle whose own tests cover its virtual bitstreams has this header. */
    private static final String TESTED_HEADER = "Juggle-Tested-On";

    private static final String FIXED_CORE = "";
    private static final int NOTE_BYTES = 1024;

    private final String bundle;
    private final String service;
    private final BundleFiles files;
    private final ServiceEnvironment environment;
    private final boolean forgets;
    private final Optional<String> doubtOfSize;
    private final Map<BundleFiles.Entry, String> digests = new ConcurrentHashMap<>();

    CoreHistory(String service, BundleFiles files, List<String> bitstreamPaths, ServiceEnvironment environment) {
        this.bundle = BundleNames.of(files.host());
        this.service = service;
        this.files = files;
        this.environment = environment;
        this.forgets = !bitstreamPaths.isEmpty() && bitstreamPaths.stream().allMatch(this::isShownToForget);
        this.doubtOfSize = bitstreamPaths.stream()
                .flatMap(path -> files.find(noteOn(path) + ".txt").stream())
                .findFirst()
                .flatMap(CoreHistory::doubtIn);
        environment.records().letBack(bundle, service, this::isReplaced);
    }

    /** The build leaves a note for the core whose bitstreams are {@code NAME_REGION.bit}. */
    private static String noteOn(String path) {
        return "META-INF/juggle/cores/"
                + path.substring(path.lastIndexOf('/') + 1).replaceFirst("_[^_]*$", "");
    }

    private boolean isShownToForget(String path) {
        return !files.find(noteOn(path) + ".forgets").isEmpty();
    }

    /** The note begins with the core's estimate, or with why there is none. */
    private static Optional<String> doubtIn(BundleFiles.Entry note) {
        try (InputStream bytes = note.open()) {
            String text = new String(bytes.readNBytes(NOTE_BYTES), StandardCharsets.UTF_8);
            return text.startsWith("no estimate of area")
                    ? Optional.of("its build has no estimate of its area")
                    : Optional.of("by its build's estimate it is larger than any")
                            .filter(doubt -> text.contains("fit no real region"));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    Optional<String> doubtOfSize() {
        return doubtOfSize;
    }

    private boolean isReplaced(TrackRecord record) {
        return !record.digest().equals(FIXED_CORE)
                && files.find(record.file()).stream().map(this::digestOf).noneMatch(record.digest()::equals);
    }

    boolean forgetsInReset() {
        return forgets;
    }

    public Optional<String> keptOut() {
        return environment.records().keptOut(bundle, service);
    }

    public void letBack() {
        environment.records().letBack(bundle, service, record -> true);
    }

    /** A fixed core has no file. */
    Standing standingIn(Placement placement, Optional<BundleFiles.Entry> file, boolean isRepeatable) {
        boolean isTested = placement.board().simulation().isPresent()
                && file.filter(entry ->
                                "virtual".equals(entry.bundle().getHeaders("").get(TESTED_HEADER)))
                        .isPresent();
        String name =
                file.map(BundleFiles.Entry::path).orElse(placement.region().name());
        return new Standing(
                environment.records(),
                () -> new TrackRecord(
                        bundle, service, name, file.map(this::digestOf).orElse(FIXED_CORE), 0, 0, null),
                environment.checks() && isRepeatable && !isTested,
                environment.background());
    }

    private String digestOf(BundleFiles.Entry file) {
        return digests.computeIfAbsent(file, unread -> {
            try (InputStream bytes = unread.open()) {
                // By the provider's name, as the first provider may be Juggle's own.
                MessageDigest digest = MessageDigest.getInstance("SHA-256", "SUN");
                new DigestInputStream(bytes, digest).transferTo(OutputStream.nullOutputStream());
                return HexFormat.of().formatHex(digest.digest());
            } catch (IOException | GeneralSecurityException e) {
                return "unreadable";
            }
        });
    }
}
