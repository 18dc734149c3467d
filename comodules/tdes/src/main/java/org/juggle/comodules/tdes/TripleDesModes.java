package org.juggle.comodules.tdes;

import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.DesInJava;
import org.juggle.comodules.cipher.ModesInJava;

/** The Java side of {@code tdes-modes}. */
public final class TripleDesModes extends ModesInJava {
    public TripleDesModes() {
        super(DesCore.TRIPLE, new DesInJava());
    }
}
