package org.juggle.jce.engines.hash;

import static java.util.Objects.requireNonNull;

import java.security.DigestException;
import java.security.MessageDigest;
import java.security.MessageDigestSpi;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.engines.support.PendingInput;
import org.juggle.jce.sessions.Lease;
import org.juggle.jce.sessions.ServiceLink;
import org.juggle.jce.sessions.SessionSource;
import org.juggle.services.crypto.DigestService;

/** A digest that gives each message, from its first byte to its end, either to a session or to the JDK. */
public final class Digest extends MessageDigestSpi implements Cloneable {
    /** A hash that begins in Java ends there, so a short header waits to see whether a long body follows. */
    private static final int LONGEST_HEADER = 256;

    /** More at once is taken for the body, and spared the copy. */
    private static final int LONGEST_FIELD = 64;

    private final ServiceLink link;
    private final HashKind kind;
    /** What has come before the message has a side. */
    private @Nullable KeyBlock key;

    /** Follows the key. */
    private @Nullable PendingInput header;

    private @Nullable Lease<DigestService> lease;
    private @Nullable MessageDigest jdk;
    private boolean inJdk;
    private boolean isReused;

    public Digest(ServiceLink link, HashKind kind) {
        this.link = link;
        this.kind = kind;
    }

    /** Begins a message, and leaves it without a side. */
    void beginWith(KeyBlock block) {
        // What has held a key stays with its owner.
        isReused = true;
        key = block;
    }

    private void addToHeader(Bytes input) {
        if (header == null) {
            header = new PendingInput();
        }
        header.add(input);
    }

    private int headerBytes() {
        return (key == null ? 0 : key.size()) + (header == null ? 0 : header.count());
    }

    private boolean isHeader(long size) {
        SessionSource.Placing placing = size < LONGEST_HEADER ? link.placing() : null;
        return placing != null && size < placing.smallestCall() && placing.hasRegion();
    }

    private void begin(byte[] input, int offset, int length) {
        lease = link.takes((long) headerBytes() + length) ? link.borrowDigest(kind.standardName) : null;
        inJdk = lease == null;
        int joined = 0;
        if (inJdk) {
            if (key != null) {
                jdk = key.hashedIn(jdk());
            }
            if (header != null && header.count() != 0) {
                feed(header.view().array(), 0, header.count());
            }
        } else if (headerBytes() != 0) {
            joined = Math.min(length, Bytes.PIECE);
            PendingInput first = new PendingInput();
            if (key != null) {
                key.lend(first::add);
            }
            first.add(header == null ? Bytes.NONE : header.view());
            first.add(new Bytes(input, offset, joined));
            feed(first.view().array(), 0, first.count());
            first.clear();
        }
        forgetHeader();
        if (length != joined) {
            feed(input, offset + joined, length - joined);
        }
    }

    private void forgetHeader() {
        key = null;
        if (header != null) {
            header.clear();
        }
    }

    private void feed(byte[] input, int offset, int length) {
        if (inJdk) {
            jdk().update(input, offset, length);
            link.countInJdk(length);
        } else {
            requireNonNull(lease).run(service -> service.update(input, offset, length));
        }
    }

    private MessageDigest jdk() {
        if (jdk == null) {
            jdk = kind.borrowJdkDigest();
        }
        return jdk;
    }

    private void end() {
        if (lease != null) {
            link.giveBackDigest(lease, kind.standardName);
        } else if (inJdk && !isReused) {
            kind.giveBack(jdk());
            jdk = null;
            isReused = true;
        }
        lease = null;
        inJdk = false;
    }

    @Override
    protected int engineGetDigestLength() {
        return kind.digestBytes;
    }

    @Override
    protected void engineUpdate(byte input) {
        if (inJdk) {
            jdk().update(input);
            link.countInJdk(1);
        } else {
            engineUpdate(new byte[] {input}, 0, 1);
        }
    }

    @Override
    protected void engineUpdate(byte[] input, int offset, int length) {
        if (length == 0) {
            return;
        }
        if (offset < 0 || length < 0 || offset > input.length - length) {
            throw new ArrayIndexOutOfBoundsException(length + " bytes from " + offset + " are outside the input");
        }
        if (inJdk || lease != null) {
            feed(input, offset, length);
        } else if (length <= LONGEST_FIELD && isHeader((long) headerBytes() + length)) {
            addToHeader(new Bytes(input, offset, length));
        } else {
            begin(input, offset, length);
        }
    }

    @Override
    protected byte[] engineDigest() {
        if (!inJdk && lease == null) {
            begin(Bytes.NONE.array(), 0, 0);
        }
        byte[] digest = lease == null ? jdk().digest() : lease.call(DigestService::digest);
        end();
        return digest;
    }

    /** Unlike the inherited one, it keeps the hash when it refuses. */
    @Override
    protected int engineDigest(byte[] output, int offset, int length) throws DigestException {
        if (offset < 0 || length < kind.digestBytes) {
            throw new DigestException(kind.standardName + " needs room for " + kind.digestBytes + " bytes");
        }
        if (inJdk) {
            jdk().digest(output, offset, length);
            end();
        } else {
            System.arraycopy(engineDigest(), 0, output, offset, kind.digestBytes);
        }
        return kind.digestBytes;
    }

    @Override
    protected void engineReset() {
        if (lease != null) {
            lease.run(service -> service.reset(kind.standardName));
        } else if (inJdk) {
            jdk().reset();
        }
        forgetHeader();
        end();
    }

    @Override
    public Digest clone() throws CloneNotSupportedException {
        Digest copy = new Digest(link, kind);
        if (lease != null) {
            copy.lease = copyOf(lease);
        } else if (inJdk) {
            copy.jdk = (MessageDigest) jdk().clone();
            copy.inJdk = true;
            copy.isReused = isReused;
        } else if (headerBytes() != 0) {
            if (key != null) {
                key.lend(copy::addToHeader);
            }
            copy.addToHeader(header == null ? Bytes.NONE : header.view());
        }
        return copy;
    }

    private Lease<DigestService> copyOf(Lease<DigestService> original) {
        DigestService.Progress progress = original.call(DigestService::save);
        Lease<DigestService> copy = link.borrowDigest(kind.standardName);
        // Once its co-module has been replaced, no session understands what the original saved.
        if (copy == null || !link.isCurrent(original)) {
            return Lease.detached(progress.resume());
        }
        copy.run(service -> service.restore(progress));
        return copy;
    }
}
