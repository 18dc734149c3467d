package org.juggle.comodules.des;

import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.DesInJava;
import org.juggle.comodules.cipher.EcbInJava;

/** The Java side of {@code des}. */
public final class Des extends EcbInJava {
    public Des() {
        super(DesCore.SINGLE, DesInJava::new);
    }
}
