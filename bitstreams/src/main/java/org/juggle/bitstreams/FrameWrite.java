package org.juggle.bitstreams;

/**
 * Frame data written from one address on.
 *
 * @param address the value of FAR
 * @param words the words written to FDRI, with the pad frame that ends a burst of several; 0 for a copy by MFWR, which
 *     writes the one frame at the address
 */
public record FrameWrite(int address, int words) {}
