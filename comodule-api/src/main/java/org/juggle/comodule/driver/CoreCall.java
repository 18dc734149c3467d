package org.juggle.comodule.driver;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;

/**
 * One call of a generated driver, which only generated code uses. It touches the core only in {@link #run}, so it
 * declines before it has changed anything, and it touches the caller's data only once all else has succeeded.
 */
public final class CoreCall {
    private static final int HLS_CONTROL = 0x00;
    private static final int HLS_GLOBAL_INTERRUPT_ENABLE = 0x04;
    private static final int HLS_INTERRUPT_ENABLE = 0x08;
    private static final int HLS_INTERRUPT_STATUS = 0x0C;
    private static final int HLS_START = 1;
    private static final int HLS_DONE = 2;
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final CoreAccess core;
    private final Region region;
    private final Map<Integer, int[]> arguments = new LinkedHashMap<>();
    private Runnable start = () -> {};
    private Runnable awaitDone = () -> {};
    private ByteBuffer input = NOTHING;
    private @Nullable Object output;
    private boolean sends;
    private boolean waits;
    private boolean onePacket;
    private boolean keepsState;
    private int resultAddress;
    private int[] result = {};

    CoreCall(CoreAccess core) {
        this.core = core;
        this.region = core.region;
    }

    public CoreCall writeWord(int address, int value) {
        arguments.put(address, new int[] {value});
        return this;
    }

    public CoreCall writeLong(int address, long value) {
        arguments.put(address, new int[] {(int) value, (int) (value >>> Integer.SIZE)});
        return this;
    }

    public CoreCall writeArray(int address, int words, Object array) {
        if (LittleEndian.sizeOf(array) != (long) words * Integer.BYTES) {
            throw new Declined("an array does not fill its register");
        }
        int[] value = new int[words];
        LittleEndian.copy(LittleEndian.bytesOf(array), value);
        arguments.put(address, value);
        return this;
    }

    public CoreCall send(Object data, int multipleOf) {
        if (LittleEndian.sizeOf(data) % multipleOf != 0) {
            throw new Declined("the input is no multiple of " + multipleOf + " bytes");
        }
        input = LittleEndian.bytesOf(data);
        sends = true;
        return this;
    }

    /** Follows {@link #send}. */
    public CoreCall receive(Object data, boolean sameLength) {
        if (data instanceof ByteBuffer buffer && buffer.isReadOnly()) {
            throw new Declined("the output is read-only");
        }
        if (sameLength && LittleEndian.sizeOf(data) != input.remaining()) {
            throw new Declined("the output is not as long as the input");
        }
        onePacket |= !sameLength;
        output = data;
        return this;
    }

    public CoreCall start(int address, int value) {
        start = () -> region.write(address, value);
        onePacket = true;
        return this;
    }

    public CoreCall doneWhen(int address, int mask, int value) {
        awaitDone = () -> region.await(address, mask, value & mask);
        waits = true;
        return this;
    }

    public CoreCall doneOnInterrupt() {
        awaitDone = region::awaitInterrupt;
        waits = true;
        return this;
    }

    public CoreCall hls(boolean interrupt) {
        start(HLS_CONTROL, HLS_START).doneWhen(HLS_CONTROL, HLS_DONE, HLS_DONE);
        if (interrupt) {
            start = () -> {
                region.write(HLS_GLOBAL_INTERRUPT_ENABLE, 1);
                region.write(HLS_INTERRUPT_ENABLE, 1);
                region.write(HLS_CONTROL, HLS_START);
            };
            awaitDone = () -> {
                region.awaitInterrupt();
                // Disabled first, or a polled call would leave the status set. A write toggles it; a read clears done.
                region.write(HLS_INTERRUPT_ENABLE, 0);
                region.write(HLS_INTERRUPT_STATUS, 1);
                region.await(HLS_CONTROL, HLS_DONE, HLS_DONE);
            };
        }
        return this;
    }

    public CoreCall read(int address, int words) {
        resultAddress = address;
        result = new int[words];
        return this;
    }

    public CoreCall keepingState() {
        keepsState = true;
        return this;
    }

    public CoreCall run() {
        ByteBuffer answer =
                output == null ? NOTHING : ByteBuffer.allocate(Math.toIntExact(LittleEndian.sizeOf(output)));
        boolean streams = sends || output != null;
        boolean isEmpty = (sends && !input.hasRemaining()) || (output != null && !answer.hasRemaining());
        if (isEmpty && (onePacket || waits || result.length != 0)) {
            throw new Declined("the core would never hear of an empty stream");
        }
        if (onePacket && streams && Math.max(input.remaining(), answer.remaining()) > region.packetLimit()) {
            throw new Declined("a stream is longer than a packet");
        }
        arguments.forEach(core::writeAndRemember);
        start.run();
        if (streams) {
            stream(answer);
        }
        awaitDone.run();
        core.read(resultAddress, result, 0, result.length);
        if (keepsState) {
            core.readState();
        }
        if (output != null) {
            LittleEndian.copy(answer, output);
        }
        return this;
    }

    private void stream(ByteBuffer answer) {
        if (onePacket && region.exchange(input, answer) != answer.remaining()) {
            throw new HardwareFault("the core's answer is shorter than the output");
        }
        if (!onePacket && input.hasRemaining()) {
            region.stream(input, answer, new Checkpoint() {
                @Override
                public void save() {
                    awaitDone.run();
                    core.readState();
                }

                @Override
                public void restore() {
                    core.setUpAgain();
                }
            });
        }
    }

    public int resultWord() {
        return result[0];
    }

    public long resultLong() {
        return Integer.toUnsignedLong(result[0]) | (long) result[1] << Integer.SIZE;
    }

    /** Fills the array, and returns it. */
    public <T> T resultArray(T array) {
        LittleEndian.copy(LittleEndian.bytesOf(result), array);
        return array;
    }
}
