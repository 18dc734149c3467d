package org.juggle.comodules.aes;

import org.juggle.comodules.cipher.EcbInJava;

/** The Java side of {@code aes}. */
public final class Aes extends EcbInJava {
    public Aes() {
        super(AesCore.SHAPE, JdkAes::new);
    }
}
