package org.juggle.framework;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.juggle.framework.log.Log;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.Constants;
import org.osgi.framework.SynchronousBundleListener;

/**
 * Concierge unpacks an updated bundle's native library over the old file, which is still mapped, and the JVM then
 * crashes. Once the old file is unlinked, the new one is a file of its own.
 */
final class ConciergeLibraries implements SynchronousBundleListener {
    @Override
    public void bundleChanged(BundleEvent event) {
        if (event.getType() != BundleEvent.STOPPED
                || event.getBundle().getHeaders("").get(Constants.BUNDLE_NATIVECODE) == null) {
            return;
        }
        File data = event.getBundle().getDataFile("");
        Path libraries = data.toPath().resolveSibling("lib");
        if (!Files.isDirectory(libraries)) {
            return;
        }
        try (Stream<Path> files = Files.walk(libraries)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.delete(file);
            }
        } catch (IOException | UncheckedIOException e) {
            Log.warn("the native libraries in " + libraries + " cannot be removed: " + e);
        }
    }
}
