package org.juggle.examples.gcd;

import org.juggle.comodule.Region;

/** A driver written by hand, with JNI code of its own as in the paper: {@code src/main/c/gcd_driver.c}. */
public final class NativeGcdDriver implements Gcd {
    static {
        System.loadLibrary("gcd");
    }

    private final Region region;

    public NativeGcdDriver(Region region) {
        this.region = region;
    }

    @Override
    public int of(int a, int b) {
        return (int) ofLongs(Integer.toUnsignedLong(a), Integer.toUnsignedLong(b));
    }

    @Override
    public long ofLongs(long a, long b) {
        return run(region, GcdHardware.A, a, GcdHardware.B, b, GcdHardware.RESULT);
    }

    private static native long run(Region region, int addressOfA, long a, int addressOfB, long b, int addressOfResult);
}
