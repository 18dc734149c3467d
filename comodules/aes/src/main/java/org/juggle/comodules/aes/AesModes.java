package org.juggle.comodules.aes;

import org.juggle.comodules.cipher.ModesInJava;

/** The Java side of {@code aes-modes}. */
public final class AesModes extends ModesInJava {
    public AesModes() {
        super(AesCore.SHAPE, new JdkAes());
    }
}
