package org.juggle.jce.engines.rsa;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.util.Locale;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.spec.OAEPParameterSpec;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.cipher.CipherEngine;
import org.juggle.jce.engines.cipher.JdkBackedCipher;
import org.juggle.jce.sessions.ServiceLink;

/** RSA without padding, or with PKCS#1 or OAEP. */
public final class RsaCipher extends JdkBackedCipher {
    private final RsaFunction function;
    private String padding = "PKCS1Padding";

    public RsaCipher(ServiceLink link) {
        super(link);
        function = new RsaFunction(link);
    }

    @Override
    protected void engineSetMode(String name) throws NoSuchAlgorithmException {
        if (!name.equalsIgnoreCase("ECB")) {
            throw new NoSuchAlgorithmException("Juggle has no RSA in mode " + name);
        }
    }

    @Override
    protected void engineSetPadding(String name) throws NoSuchPaddingException {
        padding = name;
        try {
            jdk();
        } catch (ProviderException e) {
            throw new NoSuchPaddingException("Juggle has no RSA with " + name);
        }
    }

    @Override
    protected String transformation() {
        return "RSA/ECB/" + padding;
    }

    @Override
    protected void noteKey(@Nullable Key key) {
        function.keepOnly(key);
    }

    @Override
    protected @Nullable CipherEngine newEngine(Setup given) throws GeneralSecurityException {
        boolean decrypt = given.decrypt();
        Key key = given.key();
        boolean oaep = padding.toUpperCase(Locale.ROOT).startsWith("OAEP");
        // The only other parameters are those of TLS, whose premaster secret the JDK decodes in a way of its own.
        if ((given.parameters() != null && !oaep) || !function.renew()) {
            return null;
        }
        function.useKey(key);
        SecureRandom random = given.random() != null ? given.random() : new SecureRandom();
        RsaPadding scheme;
        if (oaep) {
            scheme = new OaepPadding(jdk().getParameters().getParameterSpec(OAEPParameterSpec.class), random);
        } else if (padding.equalsIgnoreCase("NoPadding")) {
            scheme = new RsaPadding.None();
        } else {
            scheme = decrypt == key instanceof PrivateKey ? new Pkcs1Padding(random) : Pkcs1Padding.FOR_SIGNING;
        }
        return new RsaEngine(function, scheme, decrypt);
    }
}
