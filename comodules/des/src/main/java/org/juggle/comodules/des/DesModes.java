package org.juggle.comodules.des;

import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.DesInJava;
import org.juggle.comodules.cipher.ModesInJava;

/** The Java side of {@code des-modes}. */
public final class DesModes extends ModesInJava {
    public DesModes() {
        super(DesCore.SINGLE, new DesInJava());
    }
}
