package org.juggle.comodules.tdes;

import java.util.List;
import org.bouncycastle.crypto.engines.DESedeEngine;
import org.juggle.comodules.descommon.DesInJava;

/** The Java side. */
public final class TripleDes extends DesInJava {
    public TripleDes() {
        super(DESedeEngine::new, List.of(16, 24));
    }
}
