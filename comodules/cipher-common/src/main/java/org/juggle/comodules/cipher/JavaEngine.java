package org.juggle.comodules.cipher;

import org.juggle.comodule.Forgetful;
import org.juggle.services.crypto.CipherService.Mode;

/** A library's cipher. It is given only arguments that have been checked. */
public interface JavaEngine extends Forgetful {
    void init(Mode mode, boolean decrypt, byte[] key, byte[] iv);

    /** The output does not overlap the input from behind. In ECB, threads may share it. */
    void run(byte[] input, int offset, int length, byte[] output, int outputOffset);
}
