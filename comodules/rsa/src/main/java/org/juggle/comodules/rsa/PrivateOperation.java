package org.juggle.comodules.rsa;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.security.interfaces.RSAPrivateCrtKey;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;

/** The private RSA function by the Chinese remainder theorem: two powers in the core, the rest here. */
final class PrivateOperation {
    /** Kept apart, so that loading a key asks for no entropy. */
    private static final class Entropy {
        static final SecureRandom SOURCE = new SecureRandom();

        private Entropy() {}
    }

    private interface Power {
        BigInteger of(Modulus prime, BigInteger base, BigInteger exponent);
    }

    private final RSAPrivateCrtKey key;
    private final Modulus p;
    private final Modulus q;

    PrivateOperation(RSAPrivateCrtKey key) {
        this.key = key;
        this.p = new Modulus(key.getPrimeP());
        this.q = new Modulus(key.getPrimeQ());
    }

    /** Whether the core can take the key's parts. Whether they are right shows in the result. */
    static boolean suits(RSAPrivateCrtKey key) {
        return key.getPublicExponent().signum() > 0
                && key.getPrimeP().multiply(key.getPrimeQ()).equals(key.getModulus())
                && fits(key.getPrimeExponentP(), key.getPrimeP())
                && fits(key.getPrimeExponentQ(), key.getPrimeQ());
    }

    private static boolean fits(BigInteger exponent, BigInteger prime) {
        return exponent.signum() > 0 && exponent.compareTo(prime) < 0;
    }

    BigInteger apply(Region region, BigInteger number) {
        BigInteger n = key.getModulus();
        // Blinding with no inverse, which would take a tenth of the call: x^d = (x r^e)^(d-1) times x r^(e-1).
        BigInteger mask = new BigInteger(n.bitLength() + Long.SIZE, Entropy.SOURCE).mod(n);
        BigInteger unmask = number.multiply(mask.modPow(key.getPublicExponent().subtract(BigInteger.ONE), n))
                .mod(n);
        BigInteger blinded = unmask.multiply(mask).mod(n);
        // The prime's length and not the exponent's, so that the cycles say nothing about the exponent.
        BigInteger root = combine(
                blinded,
                (prime, base, exponent) ->
                        prime.power(region, base, exponent, prime.value().bitLength()));
        BigInteger result = root.multiply(unmask).mod(n);
        // A result that is wrong in one half would give the primes away.
        if (!result.modPow(key.getPublicExponent(), n).equals(number)) {
            if (root.equals(combine(blinded, (prime, base, exponent) -> base.modPow(exponent, prime.value())))) {
                throw new Declined("the key's parts disagree");
            }
            throw new HardwareFault("the core got a private result wrong");
        }
        return result;
    }

    /** The base to the power d-1. */
    private BigInteger combine(BigInteger base, Power power) {
        BigInteger byP = power.of(p, base, key.getPrimeExponentP().subtract(BigInteger.ONE));
        BigInteger byQ = power.of(q, base, key.getPrimeExponentQ().subtract(BigInteger.ONE));
        return byP.subtract(byQ)
                .multiply(key.getCrtCoefficient())
                .mod(p.value())
                .multiply(q.value())
                .add(byQ);
    }
}
