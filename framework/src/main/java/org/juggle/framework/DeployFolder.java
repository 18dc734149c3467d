package org.juggle.framework;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Watches a folder for jars that appear, change or go. It polls, as file events are lost on network
 * and FAT mounts. A jar counts only once it has stopped changing and is whole.
 */
final class DeployFolder {
    private static final Duration INTERVAL = Duration.ofMillis(200);

    private record Stamp(
            long size, FileTime modified, @Nullable Object identity) {}

    private final Path folder;
    private final Deployer deployer;
    private final Path scratch;
    private final Map<Path, Stamp> handled = new HashMap<>();
    private final CountDownLatch closing = new CountDownLatch(1);
    private Map<Path, Stamp> lastSeen = Map.of();
    private boolean unreadable;

    private DeployFolder(Path folder, Deployer deployer, Path scratch) {
        this.folder = folder;
        this.deployer = deployer;
        this.scratch = scratch;
    }

    /** Returns once what is there now has been started. */
    static DeployFolder watch(Path folder, Deployer deployer, Path scratch) throws LaunchException {
        if (!Files.isDirectory(folder)) {
            throw new LaunchException("the deploy folder " + folder + " does not exist, or is no folder");
        }
        DeployFolder watcher = new DeployFolder(folder, deployer, scratch);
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
                    unreadable = false;
                } catch (IOException | IllegalStateException e) {
                    // A folder that is briefly gone must not uninstall what came from it.
                    if (!unreadable && closing.getCount() != 0) {
                        Log.warn("the deploy folder " + folder + " cannot be followed for now: " + e);
                    }
                    unreadable = true;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void scan() throws IOException, InterruptedException {
        Map<Path, Stamp> seen = list();
        for (Path gone : List.copyOf(handled.keySet())) {
            // Replacing a file often removes it for a moment, so it must be missing twice.
            if (!seen.containsKey(gone) && !lastSeen.containsKey(gone)) {
                handled.remove(gone);
                deployer.remove(gone);
            }
        }
        for (Map.Entry<Path, Stamp> file : seen.entrySet()) {
            Stamp stamp = file.getValue();
            if (stamp.equals(lastSeen.get(file.getKey())) && !stamp.equals(handled.get(file.getKey()))) {
                handled.put(file.getKey(), stamp);
                deployIfWhole(file.getKey());
            }
        }
        lastSeen = seen;
        deployer.finishRound();
    }

    private void deployIfWhole(Path file) throws IOException {
        // A copy, so that what is checked is what is installed.
        Path copy = Files.createTempFile(scratch, "deploy-", ".jar");
        try {
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            deployer.add(file, copy);
        } catch (ZipException | EOFException e) {
            Log.info(file.getFileName() + " is not a whole jar yet; it will be installed once it is");
        } catch (IOException e) {
            Log.warn(file.getFileName() + " cannot be read: " + e);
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
