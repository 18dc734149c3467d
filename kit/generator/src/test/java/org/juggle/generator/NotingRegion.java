package org.juggle.generator;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;

/** Notes what a driver does. Its registers keep what is written, and its stream adds one to each byte. */
final class NotingRegion implements Region {
    final List<String> steps = new ArrayList<>();
    final Map<Integer, Integer> registers = new HashMap<>();
    boolean lendsTheCore;
    boolean neverEnds;

    @Override
    public int read(int offset) {
        steps.add("read %x".formatted(offset));
        return registers.getOrDefault(offset, 0);
    }

    @Override
    public void write(int offset, int value) {
        steps.add("%x=%x".formatted(offset, value));
        registers.put(offset, value);
    }

    @Override
    public void await(int offset, int mask, int expected) {
        steps.add("await %x&%x==%x".formatted(offset, mask, expected));
        if (neverEnds) {
            throw new HardwareFault("too late");
        }
    }

    @Override
    public void awaitInterrupt() {
        steps.add("interrupt");
    }

    @Override
    public void setDeadline(long cycles) {}

    @Override
    public int packetLimit() {
        return 1024;
    }

    @Override
    public int exchange(ByteBuffer input, ByteBuffer output) {
        steps.add("packet " + input.remaining());
        for (int at = 0; at < output.remaining(); at++) {
            output.put(output.position() + at, (byte) (input.get(input.position() + at) + 1));
        }
        return output.remaining();
    }

    @Override
    public void stream(ByteBuffer input, ByteBuffer output, Checkpoint checkpoint) {
        if (lendsTheCore) {
            checkpoint.save();
            steps.add("reset");
            registers.clear();
            checkpoint.restore();
        }
        exchange(input, output);
    }
}
