package org.juggle.comodules.sha;

/** The Java side of {@code sha256}. */
public final class Sha256 extends ShaInJava {
    public Sha256() {
        super(Family.SHA256);
    }
}
