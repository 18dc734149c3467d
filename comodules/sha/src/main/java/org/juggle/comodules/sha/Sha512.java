package org.juggle.comodules.sha;

/** The Java side of {@code sha512}. */
public final class Sha512 extends ShaInJava {
    public Sha512() {
        super(Family.SHA512);
    }
}
