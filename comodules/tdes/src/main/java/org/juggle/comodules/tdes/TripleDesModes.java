package org.juggle.comodules.tdes;

import org.bouncycastle.crypto.engines.DESedeEngine;
import org.juggle.comodules.cipher.BouncyCastleEngine;
import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.ModesInJava;

/** The Java side of {@code tdes-modes}. */
public final class TripleDesModes extends ModesInJava {
    public TripleDesModes() {
        super(DesCore.TRIPLE, new BouncyCastleEngine(new DESedeEngine()));
    }
}
