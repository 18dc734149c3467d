package org.juggle.comodules.des;

import org.bouncycastle.crypto.engines.DESEngine;
import org.juggle.comodules.cipher.BouncyCastleEngine;
import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.EcbInJava;

/** The Java side of {@code des}. */
public final class Des extends EcbInJava {
    public Des() {
        super(DesCore.SINGLE, () -> new BouncyCastleEngine(new DESEngine()));
    }
}
