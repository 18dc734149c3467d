package org.juggle.bitstreams;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Writes a 7-series partial bitstream. */
public final class BitstreamWriter {
    private static final int[] BUS_WIDTH_PATTERN = {0x000000BB, 0x11220044};
    /** No frame has this address; parking FAR there ends the frame writes. */
    private static final int PARKING_ADDRESS = 0x03BE0000;

    private final IntStream.Builder words = IntStream.builder();
    private int crc;

    /** Begins a bitstream for the part with this IDCODE. */
    public BitstreamWriter(int idcode) {
        repeat(Packets.DUMMY, 8);
        Arrays.stream(BUS_WIDTH_PATTERN).forEach(words);
        repeat(Packets.DUMMY, 2);
        words.add(Packets.SYNC).add(Packets.NOOP);
        write(Packets.CMD, Packets.CMD_RCRC);
        crc = 0;
        repeat(Packets.NOOP, 2);
        write(Packets.IDCODE, idcode);
        write(Packets.CMD, Packets.CMD_NULL);
    }

    /** Adds a burst of whole frames, and the pad frame that flushes it. */
    public BitstreamWriter frames(int address, int[] frameWords) {
        if (frameWords.length % Geometry.FRAME_WORDS != 0) {
            throw new IllegalArgumentException(frameWords.length + " words are no whole number of frames");
        }
        int[] padded = Arrays.copyOf(frameWords, frameWords.length + Geometry.FRAME_WORDS);
        write(Packets.CMD, Packets.CMD_WCFG);
        words.add(Packets.NOOP);
        write(Packets.FAR, address);
        words.add(Packets.NOOP).add(Packets.type1Write(Packets.FDRI, 0)).add(Packets.type2Write(padded.length));
        for (int word : padded) {
            data(Packets.FDRI, word);
        }
        return this;
    }

    /** Ends the bitstream, and returns it as a {@code .bit} file. */
    public byte[] finish(BitHeader header) {
        write(Packets.CMD, Packets.CMD_DGHIGH);
        write(Packets.CMD, Packets.CMD_START);
        words.add(Packets.NOOP);
        write(Packets.FAR, PARKING_ADDRESS);
        words.add(Packets.type1Write(Packets.CRC, 1)).add(crc);
        write(Packets.CMD, Packets.CMD_DESYNC);
        repeat(Packets.NOOP, 16);

        int[] payload = words.build().toArray();
        byte[] start = header.toBytes(payload.length * Integer.BYTES);
        ByteBuffer file = ByteBuffer.allocate(start.length + payload.length * Integer.BYTES);
        file.put(start).asIntBuffer().put(payload);
        return file.array();
    }

    private void write(int register, int word) {
        words.add(Packets.type1Write(register, 1));
        data(register, word);
    }

    private void data(int register, int word) {
        words.add(word);
        crc = ConfigCrc.feed(crc, register, word);
    }

    private void repeat(int word, int times) {
        for (int i = 0; i < times; i++) {
            words.add(word);
        }
    }
}
