package org.juggle.extender;

import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.juggle.bitstreams.Bitstream;
import org.juggle.board.Board;
import org.juggle.controller.Step;

/** Follows one juggle from step to step, on the board's clock. */
final class StepClock {
    private final Map<Step, Duration> steps = new EnumMap<>(Step.class);
    private Step current = Step.CHECK;
    private Meter meter;
    private long writeCycles;
    private long bitstreamBytes;

    StepClock(Board board) {
        meter = Meter.start(board);
    }

    Step current() {
        return current;
    }

    void begin(Step next) {
        endCurrent();
        current = next;
    }

    void beginWrite(Bitstream bitstream) {
        begin(Step.WRITE);
        bitstreamBytes = bitstream.payloadBytes();
    }

    StepTimes finish() {
        endCurrent();
        return new StepTimes(Collections.unmodifiableMap(new EnumMap<>(steps)), writeCycles, bitstreamBytes);
    }

    /** Each step starts at the very reading that ended the one before, so the steps add up to the whole. */
    private void endCurrent() {
        Meter next = Meter.start(meter.board());
        steps.merge(current, Duration.ofNanos(Math.max(0, next.startNanos() - meter.startNanos())), Duration::plus);
        if (current == Step.WRITE) {
            writeCycles += Math.max(0, next.startCycles() - meter.startCycles());
        }
        meter = next;
    }
}
