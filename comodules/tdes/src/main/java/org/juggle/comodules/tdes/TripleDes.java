package org.juggle.comodules.tdes;

import org.bouncycastle.crypto.engines.DESedeEngine;
import org.juggle.comodules.cipher.BouncyCastleEngine;
import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.EcbInJava;

/** The Java side of {@code tdes}. */
public final class TripleDes extends EcbInJava {
    public TripleDes() {
        super(DesCore.TRIPLE, () -> new BouncyCastleEngine(new DESedeEngine()));
    }
}
