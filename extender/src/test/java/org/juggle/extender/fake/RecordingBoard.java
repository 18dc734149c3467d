package org.juggle.extender.fake;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.juggle.bitstreams.Bitstream;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.board.Simulation;
import org.juggle.comodule.HardwareFault;

/** A board of two slots, which only notes the steps that change a region. Each has the cores of two services. */
public final class RecordingBoard implements Board {
    private static final Set<String> STEPS = Set.of("isolate", "connect", "identify", "discardPending");

    private final List<String> steps = new ArrayList<>();
    private final List<BoardRegion> regions = List.of(region("r0", 0), region("r1", 1), region("r01", 0, 1));
    private String failing = "";

    private BoardRegion region(String name, Integer... slots) {
        return (BoardRegion) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {BoardRegion.class}, (self, method, arguments) -> {
                    if (STEPS.contains(method.getName())) {
                        note(method.getName() + " " + name);
                    }
                    return switch (method.getName()) {
                        case "name", "toString" -> name;
                        case "slots" -> List.of(slots);
                        case "fixedServices" -> List.of("first", "second");
                        case "identify" -> Optional.empty();
                        case "clearing" -> BoardRegion.Clearing.RESET;
                        case "isConnected" -> false;
                        case "equals" -> self == arguments[0];
                        case "hashCode" -> name.hashCode();
                        default -> null;
                    };
                });
    }

    private synchronized void note(String step) {
        steps.add(step);
        if (step.equals(failing)) {
            failing = "";
            throw new HardwareFault(step + " failed");
        }
    }

    /** Such as {@code connect r0}. */
    public synchronized void failOnce(String step) {
        failing = step;
    }

    /** The steps since this was last asked. */
    public synchronized List<String> takeSteps() {
        List<String> taken = List.copyOf(steps);
        steps.clear();
        return taken;
    }

    @Override
    public String name() {
        return "recording";
    }

    @Override
    public Optional<String> problem() {
        return Optional.empty();
    }

    @Override
    public List<BoardRegion> regions() {
        return regions;
    }

    @Override
    public int idcode() {
        return 0;
    }

    @Override
    public BoardRegion regionOf(Bitstream bitstream) {
        return regions.get(0);
    }

    @Override
    public long cycles() {
        return 0;
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public Optional<Simulation> simulation() {
        return Optional.empty();
    }
}
