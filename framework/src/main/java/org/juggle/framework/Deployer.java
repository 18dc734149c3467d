package org.juggle.framework;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.framework.log.Log;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.Version;

/**
 * Installs, updates and uninstalls the bundles of a deploy folder. One with the symbolic name of a
 * bundle that came with Juggle takes its place for as long as the file is there.
 */
final class Deployer {
    private final JuggleFramework framework;
    private final Map<Path, Bundle> deployed = new TreeMap<>();
    private final Set<Bundle> toRefresh = new HashSet<>();
    private final Set<Path> toStart = new TreeSet<>();
    /** The files that were refused as copies, each with the bundle that is in its way. */
    private final Map<Path, Bundle> blocked = new TreeMap<>();

    /** Apart, as a file may be refused while the bundle that it held before cannot start. */
    private final DeployProblems refusals;

    private final DeployProblems failedStarts;
    private boolean changed;

    Deployer(JuggleFramework framework) {
        this.framework = framework;
        this.refusals = new DeployProblems(framework.context());
        this.failedStarts = new DeployProblems(framework.context());
    }

    /** Says why what is in the file now is not installed. */
    void refuse(Path file, String cause) {
        Bundle before = deployed.get(file);
        boolean stays = before != null && before.getState() != Bundle.UNINSTALLED;
        blocked.remove(file);
        refusals.report(file, file.getFileName() + " " + cause + (stays ? "; the version before it stays" : ""));
    }

    /** Installs or updates the bundle of {@code file} from {@code content}. */
    void add(Path file, Path content) throws IOException {
        String name;
        try {
            name = Home.header(content, Constants.BUNDLE_SYMBOLICNAME)
                    .replaceFirst(";.*", "")
                    .strip();
        } catch (IOException e) {
            refuse(file, "is no bundle: its manifest cannot be read: " + e.getMessage());
            return;
        }
        if (name.isEmpty()) {
            refuse(file, "is no bundle: its manifest has no " + Constants.BUNDLE_SYMBOLICNAME);
            return;
        }
        Bundle bundle = deployed.get(file);
        if (bundle != null && (bundle.getState() == Bundle.UNINSTALLED || !name.equals(bundle.getSymbolicName()))) {
            remove(file);
            bundle = null;
        }
        try (InputStream jar = Files.newInputStream(content)) {
            bundle = bundle != null ? bundle : shippedBundleNamed(name);
            if (bundle == null) {
                bundle = framework.context().installBundle("deploy:" + file.toAbsolutePath(), jar);
                Log.info("installed " + file.getFileName());
            } else {
                update(bundle, jar);
                Log.info("updated " + name + " from " + file.getFileName());
            }
            toRefresh.addAll(hostsOf(bundle));
            deployed.put(file, bundle);
            refusals.clear(file);
            failedStarts.clear(file);
            blocked.remove(file);
            toStart.add(file);
            changed = true;
        } catch (BundleException e) {
            Bundle twin = twinOf(file, name, Home.header(content, Constants.BUNDLE_VERSION));
            if (twin == null) {
                refuse(file, "cannot be installed: " + reasonOf(e));
            } else {
                refuse(
                        file,
                        "is not installed while " + originOf(twin) + " holds the same bundle, " + name + " "
                                + twin.getVersion());
                blocked.put(file, twin);
            }
        }
    }

    /** The bundle of that name and version, unless it is the file's own. */
    private @Nullable Bundle twinOf(Path file, String name, String version) {
        try {
            Version wanted = Version.parseVersion(version);
            return Stream.of(framework.context().getBundles())
                    .filter(other -> name.equals(other.getSymbolicName()) && wanted.equals(other.getVersion()))
                    .filter(other -> !other.equals(deployed.get(file)))
                    .findFirst()
                    .orElse(null);
        } catch (IllegalArgumentException noVersion) {
            return null;
        }
    }

    private String originOf(Bundle bundle) {
        return deployed.entrySet().stream()
                .filter(entry -> entry.getValue().equals(bundle))
                .map(entry -> String.valueOf(entry.getKey().getFileName()))
                .findFirst()
                .orElse("bundle " + bundle.getBundleId());
    }

    /** The refused copies that may have their way now. It must be asked before the round is finished. */
    List<Path> takeUnblocked() {
        List<Path> files = blocked.entrySet().stream()
                .filter(entry -> changed || entry.getValue().getState() == Bundle.UNINSTALLED)
                .map(Map.Entry::getKey)
                .toList();
        files.forEach(blocked::remove);
        return files;
    }

    /** A fragment is attached to a host that is resolved already only when that is refreshed. */
    private List<Bundle> hostsOf(Bundle fragment) {
        String header = fragment.getHeaders("").get(Constants.FRAGMENT_HOST);
        String host = header == null ? null : header.replaceFirst(";.*", "").strip();
        return Stream.of(framework.context().getBundles())
                .filter(bundle -> host != null && host.equals(bundle.getSymbolicName()) && bundle.getBundleId() != 0)
                .filter(bundle -> bundle.getState() != Bundle.INSTALLED)
                .toList();
    }

    private @Nullable Bundle shippedBundleNamed(String name) {
        return framework.shipped().keySet().stream()
                .filter(bundle -> name.equals(bundle.getSymbolicName()) && bundle.getState() != Bundle.UNINSTALLED)
                .filter(bundle -> !deployed.containsValue(bundle))
                .findFirst()
                .orElse(null);
    }

    /** Stopped first, so that it starts once, after the refresh. If the update fails, the old bundle goes on. */
    private void update(Bundle bundle, InputStream jar) throws BundleException {
        boolean wasActive = bundle.getState() == Bundle.ACTIVE;
        bundle.stop();
        try {
            bundle.update(jar);
        } catch (BundleException e) {
            if (wasActive) {
                bundle.start();
            }
            throw e;
        }
        toRefresh.add(bundle);
    }

    void remove(Path file) {
        refusals.clear(file);
        failedStarts.clear(file);
        blocked.remove(file);
        Bundle bundle = deployed.remove(file);
        toStart.remove(file);
        if (bundle == null || bundle.getState() == Bundle.UNINSTALLED) {
            return;
        }
        Path original = framework.shipped().get(bundle);
        try {
            if (original == null) {
                bundle.uninstall();
            } else {
                try (InputStream jar = Files.newInputStream(original)) {
                    bundle.update(jar);
                }
                bundle.start();
            }
            Log.info("removed " + file.getFileName());
        } catch (BundleException | IOException e) {
            Log.warn(file.getFileName() + " cannot be removed: " + e.getMessage());
        }
        toRefresh.add(bundle);
        changed = true;
    }

    /**
     * Rewires, and tries again to start each bundle that could not: what it lacked may have come. Returns whether
     * anything has changed.
     */
    boolean finishRound() throws InterruptedException {
        if (!changed) {
            return false;
        }
        changed = false;
        if (!toRefresh.isEmpty()) {
            framework.refresh(List.copyOf(toRefresh));
            toRefresh.clear();
        }
        deployed.forEach((file, bundle) -> {
            if (bundle.getState() == Bundle.INSTALLED) {
                toStart.add(file);
            }
        });
        List.copyOf(toStart).forEach(this::start);
        return true;
    }

    /** A bundle outlives the cleaning of its jar from the cache only until a refresh closes that jar. */
    List<Path> lostFromCache() {
        return deployed.entrySet().stream()
                .filter(entry -> entry.getValue().getState() != Bundle.UNINSTALLED && !isReadable(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static boolean isReadable(Bundle bundle) {
        try {
            return bundle.getEntry("/" + JarFile.MANIFEST_NAME) != null;
        } catch (RuntimeException e) {
            return false;
        }
    }

    private void start(Path file) {
        Bundle bundle = requireNonNull(deployed.get(file));
        try {
            if (bundle.getState() != Bundle.UNINSTALLED && bundle.getHeaders("").get(Constants.FRAGMENT_HOST) == null) {
                bundle.start();
            }
            toStart.remove(file);
            failedStarts.clear(file);
        } catch (BundleException e) {
            failedStarts.report(file, file.getFileName() + " cannot start: " + reasonOf(e));
        }
    }

    private static String reasonOf(BundleException e) {
        return e.getMessage() + (e.getCause() == null ? "" : " " + e.getCause());
    }
}
