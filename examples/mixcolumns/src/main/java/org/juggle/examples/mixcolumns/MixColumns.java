package org.juggle.examples.mixcolumns;

/** One step of an AES round. */
public interface MixColumns {
    /** Takes the four columns, each with row 0 in its lowest byte. */
    int[] mix(int[] columns);
}
