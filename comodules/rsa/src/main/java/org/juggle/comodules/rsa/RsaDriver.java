package org.juggle.comodules.rsa;

import java.math.BigInteger;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.CoreId;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.Vouching;
import org.juggle.services.crypto.RsaService;

/**
 * Drives {@code rsa_core.v}. A private key without its CRT form can be neither blinded nor checked here, so it stays in
 * Java.
 */
@CoreId("RSA ")
@Undoable
public final class RsaDriver implements RsaService, SelfTest, Vouching, Forgetful {
    static final int LONGEST_MODULUS = 4096;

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

    @Override
    public void selfTest() {
        KnownPower.check(region);
    }

    /** A private result has vouched for itself, as the public exponent gave the number back. */
    @Override
    public void vouch() {
        if (!(key instanceof RSAPrivateCrtKey)) {
            KnownPower.check(region);
        }
    }

    @Override
    public void forget() {
        restore(null);
    }
}
