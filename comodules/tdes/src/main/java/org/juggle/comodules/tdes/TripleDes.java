package org.juggle.comodules.tdes;

import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.DesInJava;
import org.juggle.comodules.cipher.EcbInJava;

/** The Java side of {@code tdes}. */
public final class TripleDes extends EcbInJava {
    public TripleDes() {
        super(DesCore.TRIPLE, DesInJava::new);
    }
}
