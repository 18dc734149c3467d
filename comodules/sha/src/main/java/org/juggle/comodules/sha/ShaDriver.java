package org.juggle.comodules.sha;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.services.crypto.DigestService;

/** What the three drivers share. */
public abstract class ShaDriver implements DigestService, SelfTest, Forgetful {
    private final Family family;
    private final String digestOfAbc;
    private final BlockHash hash;
    private Saved.@Nullable Shut outOfReach;

    ShaDriver(Region region, Family family, String digestOfAbc) {
        this.family = family;
        this.digestOfAbc = digestOfAbc;
        this.hash = new BlockHash(new CoreCompressor(region), Saved.Open.atStart(family.member(family.namesake)));
    }

    @Override
    public final void reset(String algorithm) {
        restore(Saved.Open.atStart(family.member(algorithm)));
    }

    @Override
    public final void update(byte[] input, int offset, int length) {
        reachable().update(input, offset, length);
    }

    @Override
    public final byte[] digest() {
        return reachable().digest();
    }

    private BlockHash reachable() {
        if (outOfReach != null) {
            throw new Declined("this hash began in the JDK, which keeps its state shut");
        }
        return hash;
    }

    @Override
    public final Progress save() {
        return outOfReach != null ? outOfReach : hash.save();
    }

    @Override
    public final void restore(Progress progress) {
        Saved saved = Saved.of(progress, family);
        outOfReach = saved instanceof Saved.Shut shut ? shut : null;
        if (saved instanceof Saved.Open open) {
            hash.restore(open);
        }
    }

    /** The first example of FIPS 180. */
    @Override
    public final void selfTest() {
        update("abc".getBytes(US_ASCII), 0, 3);
        if (!HexFormat.of().formatHex(digest()).equals(digestOfAbc)) {
            throw new HardwareFault("the core got a known answer wrong");
        }
    }

    @Override
    public final void forget() {
        reset(family.namesake);
    }
}
