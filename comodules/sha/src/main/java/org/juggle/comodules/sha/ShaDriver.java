package org.juggle.comodules.sha;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.Vouching;
import org.juggle.services.crypto.DigestService;

/** What the three drivers share. */
@Undoable
public abstract class ShaDriver implements DigestService, SelfTest, Vouching, Forgetful {
    private final Family family;
    private final String digestOfAbc;
    private final byte[] hashOfKnownText;
    private final CoreCompressor core;
    private final BlockHash hash;
    private SavedHash.@Nullable InJdk outOfReach;
    private boolean keepsMovable;

    ShaDriver(Region region, Family family, String digestOfAbc, String hashOfKnownText) {
        this.family = family;
        this.digestOfAbc = digestOfAbc;
        this.hashOfKnownText = HexFormat.of().parseHex(hashOfKnownText);
        this.core = new CoreCompressor(region);
        this.hash = new BlockHash(core, SavedHash.Portable.atStart(family.member(family.namesake), false));
    }

    @Override
    public final void reset(String algorithm) {
        restore(SavedHash.Portable.atStart(family.member(algorithm), keepsMovable));
    }

    @Override
    public final void keepMovable() {
        keepsMovable = true;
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
            throw new Declined("this hash began in the JDK, which does not show its state");
        }
        return hash;
    }

    @Override
    public final Progress save() {
        return outOfReach != null
                ? new SavedHash.InJdk(outOfReach.algorithm(), outOfReach.digest(), keepsMovable)
                : hash.save(keepsMovable);
    }

    @Override
    public final void restore(Progress progress) {
        SavedHash saved = SavedHash.of(progress, family);
        outOfReach = saved instanceof SavedHash.InJdk inJdk ? inJdk : null;
        keepsMovable = saved.keepsMovable();
        if (saved instanceof SavedHash.Portable portable) {
            hash.restore(portable);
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
    public final void vouch() {
        if (!Arrays.equals(core.hashOfKnownText(family.member(family.namesake).initialHash()), hashOfKnownText)) {
            throw new HardwareFault("the core got a known answer wrong");
        }
    }

    @Override
    public final void forget() {
        reset(family.namesake);
    }
}
