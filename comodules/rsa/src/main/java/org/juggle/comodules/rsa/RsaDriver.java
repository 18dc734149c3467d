package org.juggle.comodules.rsa;

import java.math.BigInteger;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Arrays;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.CoreId;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.services.crypto.RsaService;

/**
 * Drives {@code rsa_core.v}. A private key without its CRT form can be neither blinded nor checked here, so it stays in
 * Java.
 */
@CoreId("RSA ")
public final class RsaDriver implements RsaService, SelfTest, Forgetful {
    private static final int LONGEST_MODULUS = 4096;

    private final Region region;
    private @Nullable RSAKey key;
    private @Nullable UnaryOperator<BigInteger> function;

    public RsaDriver(Region region) {
        this.region = region;
    }

    @Override
    public void loadKey(RSAKey next) {
        // Both sides take the same keys.
        Rsa.cipherFor(next);
        restore(next);
    }

    @Override
    public byte[] apply(byte[] number) {
        if (key == null) {
            throw new Declined("no key has been loaded");
        }
        BigInteger value = new BigInteger(1, number);
        int size = (key.getModulus().bitLength() + Byte.SIZE - 1) / Byte.SIZE;
        if (number.length > size || value.compareTo(key.getModulus()) >= 0) {
            throw new Declined("the number is not below the modulus");
        }
        if (function == null) {
            function = functionOf(key);
        }
        byte[] signed = function.apply(value).toByteArray();
        byte[] result = new byte[size];
        int length = Math.min(size, signed.length);
        System.arraycopy(signed, signed.length - length, result, size - length, length);
        Arrays.fill(signed, (byte) 0);
        return result;
    }

    private UnaryOperator<BigInteger> functionOf(RSAKey loaded) {
        BigInteger n = loaded.getModulus();
        if (n.bitLength() > LONGEST_MODULUS || !n.testBit(0)) {
            throw new Declined("the modulus is even, or has more than " + LONGEST_MODULUS + " bits");
        }
        if (loaded instanceof RSAPrivateCrtKey crt && PrivateOperation.suits(crt)) {
            PrivateOperation operation = new PrivateOperation(crt);
            return number -> operation.apply(region, number);
        }
        if (loaded instanceof RSAPublicKey open) {
            Modulus modulus = new Modulus(n);
            BigInteger exponent = open.getPublicExponent();
            return number -> modulus.power(region, number, exponent, exponent.bitLength());
        }
        throw new Declined("the private key lacks its CRT form");
    }

    public @Nullable RSAKey save() {
        return key;
    }

    public void restore(@Nullable RSAKey saved) {
        if (saved != key) {
            key = saved;
            function = null;
        }
    }

    /** A short power by a modulus of the greatest length, which reaches every word of the core's memories. */
    @Override
    public void selfTest() {
        Random fixed = new Random(LONGEST_MODULUS);
        BigInteger modulus = new BigInteger(LONGEST_MODULUS, fixed)
                .setBit(LONGEST_MODULUS - 1)
                .setBit(0);
        BigInteger base = new BigInteger(LONGEST_MODULUS - 1, fixed);
        BigInteger exponent = BigInteger.valueOf(0b101);
        if (!new Modulus(modulus)
                .power(region, base, exponent, exponent.bitLength())
                .equals(base.modPow(exponent, modulus))) {
            throw new HardwareFault("the core got a known answer wrong");
        }
    }

    @Override
    public void forget() {
        restore(null);
    }
}
