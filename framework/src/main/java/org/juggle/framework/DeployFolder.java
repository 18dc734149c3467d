package org.juggle.framework;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.juggle.framework.log.Log;

/**
 * Watches a folder for jars that appear, change or go. It polls, as file events are lost on network
 * and FAT mounts. A jar counts only once it has stopped changing and is whole.
 */
final class DeployFolder {
    private static final Duration INTERVAL = Duration.ofMillis(200);
    private static final int SCANS_BETWEEN_RETRIES = 5;

    private record Stamp(
            long size, FileTime modified, @Nullable Object identity) {}

    private final Path folder;
    private final Deployer deployer;
    private final Storage storage;
    private final DeployProblems problems;
    private final Map<Path, Stamp> handled = new HashMap<>();
    /** Files to try again though they do not change, each with the scan from which on. */
    private final Map<Path, Long> retries = new HashMap<>();

    private final CountDownLatch closing = new CountDownLatch(1);
    private Map<Path, Stamp> lastSeen = Map.of();
    private long scans;

    private DeployFolder(Path folder, JuggleFramework framework, Storage storage) {
        this.folder = folder;
        this.deployer = new Deployer(framework);
        this.storage = storage;
        this.problems = new DeployProblems(framework.context());
    }

    /** Returns once what is there now has been started. */
    static DeployFolder watch(Path folder, JuggleFramework framework, Storage storage) throws LaunchException {
        if (!Files.isDirectory(folder)) {
            throw new LaunchException("the deploy folder " + folder + " does not exist, or is no folder");
        }
        DeployFolder watcher = new DeployFolder(folder, framework, storage);
        try {
            watcher.lastSeen = watcher.list();
            watcher.scan();
        } catch (IOException | InterruptedException e) {
            throw new LaunchException("the deploy folder " + folder + " cannot be read: " + e, e);
        }
        Thread thread = new Thread(watcher::poll, "juggle-deploy");
        thread.setDaemon(true);
        thread.start();
        return watcher;
    }

    private void poll() {
        try {
            while (!closing.await(INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    scan();
                    problems.clear(folder);
                } catch (IOException | RuntimeException e) {
                    // A folder that is briefly gone must not uninstall what came from it.
                    if (closing.getCount() != 0) {
                        problems.report(folder, "the deploy folder " + folder + " cannot be followed for now: " + e);
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void scan() throws IOException, InterruptedException {
        Map<Path, Stamp> seen = list();
        scans++;
        for (Path gone : List.copyOf(handled.keySet())) {
            // Replacing a file often removes it for a moment, so it must be missing twice.
            if (!seen.containsKey(gone) && !lastSeen.containsKey(gone)) {
                restoredCache();
                handled.remove(gone);
                retries.remove(gone);
                deployer.remove(gone);
            }
        }
        Set<Path> tried = new HashSet<>();
        seen.forEach((file, stamp) -> {
            boolean isDue = !stamp.equals(handled.get(file)) || scans >= retries.getOrDefault(file, Long.MAX_VALUE);
            if (isDue && stamp.equals(lastSeen.get(file))) {
                handled.put(file, stamp);
                retries.remove(file);
                tried.add(file);
                deploy(file);
            }
        });
        lastSeen = seen;
        deployer.takeUnblocked().forEach(file -> retries.put(file, scans));
        if (deployer.finishRound() || scans == 1) {
            deployer.lostFromCache().stream()
                    .filter(file -> !tried.contains(file))
                    .forEach(file -> retries.put(file, scans));
            try (Storage.Use use = storage.use()) {
                use.rememberSubfolders();
            }
        }
    }

    private Path restoredCache() throws IOException {
        try (Storage.Use use = storage.use()) {
            return use.restoredFolder();
        }
    }

    private void deploy(Path file) {
        try {
            deployIfSound(file);
        } catch (IOException e) {
            // Neither a change of mode nor room on the disk shows in the file's stamp.
            retries.put(file, scans + SCANS_BETWEEN_RETRIES);
            deployer.refuse(file, "cannot be read into the cache: " + e);
        } catch (RuntimeException e) {
            if (closing.getCount() != 0) {
                deployer.refuse(file, "cannot be installed: " + Log.causes(e));
            }
        }
    }

    private void deployIfSound(Path file) throws IOException {
        // A copy, so that what is checked is what is installed. Its name is fixed, so that a failure repeats its words.
        Path copy = restoredCache().resolve("deploy-" + System.identityHashCode(this) + ".jar");
        try {
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            Optional<String> damage = JarDamage.of(copy);
            if (damage.isPresent()) {
                deployer.refuse(file, damage.get());
            } else {
                deployer.add(file, copy);
            }
        } finally {
            Files.deleteIfExists(copy);
        }
    }

    private Map<Path, Stamp> list() throws IOException {
        Map<Path, Stamp> stamps = new TreeMap<>();
        for (Path jar : Home.jarsIn(folder)) {
            try {
                BasicFileAttributes attributes = Files.readAttributes(jar, BasicFileAttributes.class);
                if (attributes.isRegularFile()) {
                    stamps.put(jar, new Stamp(attributes.size(), attributes.lastModifiedTime(), attributes.fileKey()));
                }
            } catch (NoSuchFileException e) {
                // It went after the folder was listed, or is a dangling link.
            }
        }
        return stamps;
    }

    void close() {
        closing.countDown();
    }
}
