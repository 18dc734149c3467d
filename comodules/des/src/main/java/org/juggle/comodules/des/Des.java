package org.juggle.comodules.des;

import java.util.List;
import org.bouncycastle.crypto.engines.DESEngine;
import org.juggle.comodules.descommon.DesInJava;

/** The Java side. */
public final class Des extends DesInJava {
    public Des() {
        super(DESEngine::new, List.of(8));
    }
}
