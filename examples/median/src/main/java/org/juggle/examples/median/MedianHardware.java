package org.juggle.examples.median;

import java.util.Arrays;
import org.juggle.comodule.Access;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.DoneOnInterrupt;
import org.juggle.comodule.driver.Pointer;
import org.juggle.comodule.driver.Register;
import org.juggle.comodule.driver.Start;
import org.juggle.comodule.driver.Write;

@Core(value = "median", id = "MEDN")
@Undoable
abstract class MedianHardware implements Median {
    @Register
    static final int SOURCE = 0x00;

    @Register
    static final int TARGET = 0x04;

    @Register
    static final int ROW_WORDS = 0x08;

    @Register
    static final int ROWS = 0x0C;

    @Register
    static final int WORDS = 0x10;

    @Register
    static final int START = 0x14;

    // The core's line buffer holds from 2 to 512 words.
    private static final int NARROWEST = 16;
    private static final int WIDEST = 4096;

    @Override
    public byte[] filter(byte[] pixels, int width) {
        if (width < 1 || width > WIDEST || pixels.length == 0 || pixels.length % width != 0) {
            throw new Declined("the core takes whole rows of at most " + WIDEST + " pixels");
        }
        int stride = Math.max(NARROWEST, (width + Long.BYTES - 1) & -Long.BYTES);
        if (stride == width) {
            return filterWords(pixels, width);
        }
        // Repeating the last column changes no median.
        int height = pixels.length / width;
        byte[] padded = new byte[Math.multiplyExact(stride, height)];
        for (int y = 0; y < height; y++) {
            System.arraycopy(pixels, y * width, padded, y * stride, width);
            Arrays.fill(padded, y * stride + width, (y + 1) * stride, pixels[(y + 1) * width - 1]);
        }
        byte[] filtered = filterWords(padded, stride);
        byte[] result = new byte[pixels.length];
        for (int y = 0; y < height; y++) {
            System.arraycopy(filtered, y * stride, result, y * width, width);
        }
        return result;
    }

    @Write(register = ROW_WORDS, value = "width / 8")
    @Write(register = ROWS, value = "pixels.length / width")
    @Write(register = WORDS, value = "pixels.length / 8")
    @Start(register = START)
    @DoneOnInterrupt
    @Pointer(value = TARGET, access = Access.OUT, length = "pixels.length")
    abstract byte[] filterWords(@Pointer(value = SOURCE, access = Access.IN) byte[] pixels, int width);
}
