package org.juggle.jce.engines.cipher;

import java.security.NoSuchAlgorithmException;
import javax.crypto.NoSuchPaddingException;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.sessions.Lease;
import org.juggle.jce.sessions.ServiceLink;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.CipherService.Mode;

/** AES, DES or Triple-DES. It refuses other modes and paddings than its own, which so fall to the next provider. */
public final class BlockCipher extends JdkBackedCipher {
    private final String algorithm;
    private Mode mode = Mode.ECB;
    private boolean padded = true;
    private boolean isOfOneKeySize;
    private @Nullable Lease<CipherService> lease;

    public BlockCipher(ServiceLink link, String algorithm) {
        super(link);
        this.algorithm = algorithm;
    }

    /** Such as {@code AES_128/CBC/NoPadding}. */
    public static BlockCipher ofOneKeySize(ServiceLink link, String algorithm, Mode mode) {
        BlockCipher cipher = new BlockCipher(link, algorithm);
        cipher.mode = mode;
        cipher.padded = false;
        cipher.isOfOneKeySize = true;
        return cipher;
    }

    @Override
    protected void engineSetMode(String name) throws NoSuchAlgorithmException {
        if (isOfOneKeySize) {
            // After an OID the JDK takes a further mode and padding, and has rules of its own for that.
            throw new NoSuchAlgorithmException("this name already has a mode");
        }
        for (Mode known : Mode.values()) {
            if (known.name().equalsIgnoreCase(name) && (known != Mode.CTR || algorithm.equals("AES"))) {
                mode = known;
                return;
            }
        }
        throw new NoSuchAlgorithmException("Juggle has no " + algorithm + " in mode " + name);
    }

    @Override
    protected void engineSetPadding(String name) throws NoSuchPaddingException {
        padded = !name.equalsIgnoreCase("NoPadding");
        if (padded && (mode == Mode.CTR || !name.equalsIgnoreCase("PKCS5Padding"))) {
            throw new NoSuchPaddingException("Juggle has no " + name + " in mode " + mode);
        }
    }

    @Override
    protected String transformation() {
        return algorithm + "/" + mode + (padded ? "/PKCS5Padding" : "/NoPadding");
    }

    @Override
    protected void closeSession() {
        if (lease != null) {
            lease.close();
            lease = null;
        }
    }

    @Override
    protected @Nullable CipherEngine newEngine(Setup given) {
        lease = link.renew(lease, CipherService.class);
        if (lease == null) {
            return null;
        }
        byte[] iv = mode == Mode.ECB ? Bytes.NONE.array() : jdk().getIV();
        return new BlockEngine(
                lease,
                new BlockEngine.Settings(mode, given.decrypt(), padded, jdk().getBlockSize()),
                given.secret(),
                iv);
    }
}
