package org.juggle.comodule.driver;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;

/** What a generated driver knows of its core. Only generated code uses it. */
public final class CoreAccess {
    final Region region;

    /** Addresses and lengths in words, in turn. */
    private final int[] stateRegisters;

    /** The latest value of each register that an argument has gone to, the oldest first. */
    private final Map<Integer, int[]> written = new LinkedHashMap<>();

    private final int[] state;

    public CoreAccess(Region region, long deadline, int... stateRegisters) {
        this.region = region;
        this.stateRegisters = stateRegisters.clone();
        this.state = new int
                [IntStream.range(0, stateRegisters.length / 2)
                        .map(index -> stateRegisters[2 * index + 1])
                        .sum()];
        region.setDeadline(deadline);
    }

    public CoreCall call() {
        return new CoreCall(this);
    }

    /** The state registers, as {@link CoreCall#keepingState} last read them. */
    public int[] save() {
        return state.clone();
    }

    public void restore(int[] saved) {
        if (saved.length != state.length) {
            throw new HardwareFault(
                    "the Java class saved " + saved.length + " words, and the state registers have " + state.length);
        }
        System.arraycopy(saved, 0, state, 0, state.length);
        writeState();
    }

    public void forget() {
        written.values().forEach(words -> Arrays.fill(words, 0));
        written.clear();
        Arrays.fill(state, 0);
    }

    void writeAndRemember(int address, int[] words) {
        int[] before = written.remove(address);
        if (before != null) {
            Arrays.fill(before, 0);
        }
        written.put(address, words);
        write(address, words, 0, words.length);
    }

    /** After a reset. */
    void setUpAgain() {
        written.forEach((address, words) -> write(address, words, 0, words.length));
        writeState();
    }

    void readState() {
        for (int index = 0, at = 0; index < stateRegisters.length; at += stateRegisters[index + 1], index += 2) {
            read(stateRegisters[index], state, at, stateRegisters[index + 1]);
        }
    }

    private void writeState() {
        for (int index = 0, at = 0; index < stateRegisters.length; at += stateRegisters[index + 1], index += 2) {
            write(stateRegisters[index], state, at, stateRegisters[index + 1]);
        }
    }

    private void write(int address, int[] words, int from, int count) {
        for (int word = 0; word < count; word++) {
            region.write(address + word * Integer.BYTES, words[from + word]);
        }
    }

    void read(int address, int[] words, int from, int count) {
        for (int word = 0; word < count; word++) {
            words[from + word] = region.read(address + word * Integer.BYTES);
        }
    }
}
