package org.juggle.extender.trust;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Iterator;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** A bundle's entries as the bytes of a jar, made piece by piece: OSGi gives no access to the jar itself. */
final class BundleAsJar extends InputStream {
    private static final int PIECE_BYTES = 32 << 10;

    private final Bundle bundle;
    private final Iterator<String> paths;
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private final ZipOutputStream zip = new ZipOutputStream(written);
    private ByteArrayInputStream piece = new ByteArrayInputStream(new byte[0]);
    private @Nullable InputStream entry;
    private boolean finished;

    BundleAsJar(Bundle bundle, List<String> paths) {
        this.bundle = bundle;
        this.paths = paths.iterator();
        zip.setLevel(Deflater.NO_COMPRESSION);
    }

    @Override
    public int read() throws IOException {
        fill();
        return piece.read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        fill();
        return piece.read(into, offset, length);
    }

    private void fill() throws IOException {
        while (piece.available() == 0 && !finished) {
            advance();
            piece = new ByteArrayInputStream(written.toByteArray());
            written.reset();
        }
    }

    private void advance() throws IOException {
        if (entry != null) {
            byte[] bytes = entry.readNBytes(PIECE_BYTES);
            zip.write(bytes);
            if (bytes.length < PIECE_BYTES) {
                entry.close();
                entry = null;
            }
        } else if (paths.hasNext()) {
            String path = paths.next();
            URL url = bundle.getEntry("/" + path);
            if (url == null) {
                throw new IOException(path + " is listed but not there");
            }
            zip.putNextEntry(new ZipEntry(path));
            entry = url.openStream();
        } else {
            zip.finish();
            finished = true;
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
        if (entry != null) {
            entry.close();
        }
    }
}
