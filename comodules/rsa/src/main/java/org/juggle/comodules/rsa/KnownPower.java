package org.juggle.comodules.rsa;

import java.math.BigInteger;
import java.util.Random;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;

/** A short power by a modulus of the greatest length, which reaches every word of the core's memories. */
final class KnownPower {
    private static final int BITS = RsaDriver.LONGEST_MODULUS;
    private static final Random FIXED = new Random(BITS);
    private static final Modulus MODULUS =
            new Modulus(new BigInteger(BITS, FIXED).setBit(BITS - 1).setBit(0));
    private static final BigInteger BASE = new BigInteger(BITS - 1, FIXED);
    private static final BigInteger EXPONENT = BigInteger.valueOf(0b101);
    private static final BigInteger ANSWER = BASE.modPow(EXPONENT, MODULUS.value());

    private KnownPower() {}

    static void check(Region region) {
        if (!MODULUS.power(region, BASE, EXPONENT, EXPONENT.bitLength()).equals(ANSWER)) {
            throw new HardwareFault("the core got a known answer wrong");
        }
    }
}
