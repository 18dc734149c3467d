package org.juggle.comodules.sha;

/** The Java side of {@code sha1}. */
public final class Sha1 extends ShaInJava {
    public Sha1() {
        super(Family.SHA1);
    }
}
