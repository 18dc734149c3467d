package org.juggle.comodule.driver;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.juggle.comodule.Access;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.Declined;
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
    private static final long MOST_RESULT_BYTES = 1 << 30;

    /** An array that a register fills. */
    private record Reading(RegisterParts register, Object array) {}

    private final CoreAccess core;
    private final Region region;
    private final Map<Integer, int[]> arguments = new LinkedHashMap<>();
    private Runnable start = () -> {};
    private Runnable awaitDone = () -> {};
    private final List<Reading> readings = new ArrayList<>();
    private final List<ByteBuffer> readBytes = new ArrayList<>();
    private final CallStreams streams = new CallStreams();
    private final CallPointers memory = new CallPointers();

    /** The declared length of the pointer that comes next, if it has one. */
    private OptionalLong declared = OptionalLong.empty();

    private boolean waits;
    private boolean writesArrays;
    private boolean keepsState;
    private int resultAddress;
    private int[] result = {};

    CoreCall(CoreAccess core) {
        this.core = core;
        this.region = core.region;
    }

    /** A result for the core to fill. {@code rows} counts only if it has two dimensions. */
    public static <T> T allocate(Class<T> type, long rows, long length) {
        if (Math.min(rows, length) < 0
                || Math.max(rows, length) > MOST_RESULT_BYTES
                || rows * length > MOST_RESULT_BYTES / LittleEndian.elementBytes(type)) {
            throw new Declined("the result's length is out of range");
        }
        return LittleEndian.allocate(type, (int) rows, (int) length);
    }

    /** A result with the input's bytes, and with its rows if it has two dimensions. */
    public static <T> T allocateLike(Class<T> type, Object input) {
        int rows = Object[].class.isAssignableFrom(type) ? LittleEndian.rowsOf(input).length : 1;
        return allocate(type, rows, LittleEndian.sizeOf(input) / Math.max(1, rows) / LittleEndian.elementBytes(type));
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
        return writeArray(new int[] {address}, words, array);
    }

    public CoreCall writeArray(int[] parts, int words, Object array) {
        new RegisterParts(parts, words).shareOut(array, arguments::put);
        writesArrays = true;
        return this;
    }

    public CoreCall writeSize(int address, Object data) {
        streams.keepInOnePacket();
        return writeWord(address, Math.toIntExact(LittleEndian.sizeOf(data)));
    }

    /** Precedes the {@link #point} of the same data. */
    public CoreCall needs(String name, Object data, long elements) {
        if (elements < 0 || LittleEndian.elementsOf(data) < elements) {
            throw new Declined(name + " is shorter than the " + elements + " elements that the core uses");
        }
        declared = OptionalLong.of(elements);
        return this;
    }

    public CoreCall point(int address, int words, Object data, Access access) {
        return point(new int[] {address}, words, data, access);
    }

    public CoreCall point(int[] parts, int words, Object data, Access access) {
        memory.add(new RegisterParts(parts, words), data, declared.orElse(LittleEndian.elementsOf(data)), access);
        declared = OptionalLong.empty();
        streams.keepInOnePacket();
        return this;
    }

    public CoreCall send(Object data, int multipleOf) {
        streams.send(data, multipleOf);
        return this;
    }

    public CoreCall interleaved() {
        streams.interleave();
        return this;
    }

    /** Follows {@link #send}. */
    public CoreCall receive(Object data, boolean sameLength) {
        streams.receive(data, sameLength);
        return this;
    }

    /** Says that nobody else has the output yet. */
    public CoreCall intoNew() {
        streams.noteOutputIsNew();
        return this;
    }

    public CoreCall receiveUntilLast(Class<?> type, long mostElements) {
        streams.receiveUntilLast(type, mostElements);
        return this;
    }

    public CoreCall ignoringLast() {
        streams.ignoreLast();
        return this;
    }

    public CoreCall start(int address, int value) {
        start = () -> region.write(address, value);
        streams.keepInOnePacket();
        return this;
    }

    public CoreCall doneWhen(int address, int mask, int value) {
        return doneWhen(address, mask, value, 1);
    }

    public CoreCall doneWhen(int address, int mask, int value, int times) {
        awaitDone = () -> {
            for (int seen = 0; seen < times; seen++) {
                region.await(address, mask, value & mask);
            }
        };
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
                // Disabled first, or a polled call would leave the status set.
                region.write(HLS_INTERRUPT_ENABLE, 0);
                // A write toggles the status, except in the cores of Vitis HLS 2022.1, where a read clears it.
                region.write(HLS_INTERRUPT_STATUS, 1);
                region.read(HLS_INTERRUPT_STATUS);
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

    public CoreCall readInto(int address, int words, Object array) {
        return readInto(new int[] {address}, words, array);
    }

    public CoreCall readInto(int[] parts, int words, Object array) {
        RegisterParts register = new RegisterParts(parts, words);
        register.shareOf(array);
        readings.add(new Reading(register, array));
        return this;
    }

    public CoreCall keepingState() {
        keepsState = true;
        return this;
    }

    public CoreCall run() {
        memory.during(region, writePointers -> {
            streams.prepare(region, waits || result.length != 0 || !readings.isEmpty(), !memory.isEmpty());
            writePointers.run();
            arguments.forEach(core::writeAndRemember);
            start.run();
            Checkpoint checkpoint = new AroundPackets();
            streams.run(region, checkpoint, writesArrays);
            // If there was no stream.
            checkpoint.finish();
        });
        streams.deliver(region);
        for (int at = 0; at < readings.size(); at++) {
            LittleEndian.buffersOf(readings.get(at).array).forEach(region::keep);
            LittleEndian.copy(readBytes.get(at), readings.get(at).array);
        }
        return this;
    }

    private final class AroundPackets implements Checkpoint {
        private boolean hasFinished;

        @Override
        public void save() {
            awaitDone.run();
            core.readState();
        }

        @Override
        public void restore() {
            core.setUpAgain();
        }

        @Override
        public void finish() {
            if (!hasFinished) {
                hasFinished = true;
                awaitDone.run();
                core.read(resultAddress, result, 0, result.length);
                readings.forEach(reading -> readBytes.add(reading.register.gather(core, reading.array)));
                if (keepsState) {
                    core.readState();
                }
            }
        }
    }

    /** What {@link #receiveUntilLast} got. */
    public <T> T answerAs(Class<T> type) {
        return streams.answerAs(type);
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
