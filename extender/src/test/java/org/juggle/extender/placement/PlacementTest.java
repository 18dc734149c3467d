package org.juggle.extender.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.juggle.board.BoardRegion;
import org.juggle.comodule.HardwareFault;
import org.juggle.controller.JuggleException;
import org.juggle.extender.fake.RecordingBoard;
import org.juggle.extender.proxy.ServiceType;
import org.junit.jupiter.api.Test;

class PlacementTest {
    private final RecordingBoard board = new RecordingBoard();
    private final RegionTable table = new RegionTable(board);
    private final List<String> reports = new ArrayList<>();
    private final Queue<Runnable> whileVacating = new ArrayDeque<>();

    @Test
    void aReleaseIsolatesTheRegionAndIsReportedOnce() throws Exception {
        Placement placement = serving("r0");
        placement.release("asked");
        placement.release("asked again");

        assertThat(board.takeSteps()).containsExactly("isolate r0");
        assertThat(reports).containsExactly("released: asked");
        assertThat(table.placements()).isEmpty();
    }

    @Test
    void nothingReachesARegionThatWasReleased() throws Exception {
        Placement placement = serving("r0");
        placement.release("asked");
        board.takeSteps();

        assertThat(placement.open()).isFalse();
        assertThat(placement.gate().isOpen()).isFalse();
        assertThatThrownBy(() -> placement.lease().run(BoardRegion::connect)).isInstanceOf(HardwareFault.class);
        assertThat(board.takeSteps()).isEmpty();
    }

    @Test
    void aFaultDiscardsWhatIsPendingAndOnlyTheFirstIsReported() throws Exception {
        Placement placement = serving("r0");

        assertThat(placement.fail("first")).isTrue();
        assertThat(placement.fail("cut off by the first")).isFalse();
        assertThat(board.takeSteps()).containsExactly("discardPending r0", "isolate r0");
        assertThat(reports).containsExactly("left for a fault: first");
    }

    @Test
    void aCallThatAFaultCutsOffReportsTheFaultsCause() throws Exception {
        Placement placement = serving("r0");
        whileVacating.add(() -> placement.fail("the core is no longer in r0"));

        placement.fail("the DMA met a memory error");

        assertThat(reports).containsExactly("left for a fault: the DMA met a memory error");
    }

    @Test
    void aWrongResultIsReportedEvenAfterARelease() throws Exception {
        Placement placement = serving("r0");
        placement.release("asked");
        placement.fail("cut off by the release");
        placement.failForWrongResult("a sample differed");

        assertThat(reports).containsExactly("released: asked", "had a fault: a sample differed");
        assertThat(placement.hasFaulted()).isTrue();
    }

    @Test
    void aPlacementThatNeverTookACallLeavesWithoutAReport() throws Exception {
        Placement placement = starting("r0");
        table.close("the board has gone");

        assertThat(placement.open()).isFalse();
        assertThat(board.takeSteps()).containsExactly("isolate r0");
        assertThat(reports).isEmpty();
    }

    @Test
    void aRegionThatCannotBeIsolatedIsStillFreed() throws Exception {
        Placement placement = serving("r0");
        board.failOnce("isolate r0");
        placement.release("asked");

        assertThat(table.placements()).isEmpty();
        assertThat(reports).containsExactly("released: asked");
    }

    @Test
    void theSmallestFreeRegionIsChosenAndARefusalSaysWhatIsInTheWay() throws Exception {
        serving("r0");
        RegionChoice choice = new RegionChoice(board.regions(), table.placements());

        assertThat(choice.among(board.regions(), "wide").name()).isEqualTo("r1");
        assertThatThrownBy(() -> choice.among(List.of(Regions.named(board, "r01")), "wide"))
                .isInstanceOf(JuggleException.class)
                .hasMessageContaining("it needs 2 adjacent slots")
                .hasMessageContaining("evicting adder would free r01");
    }

    private Placement starting(String region) throws JuggleException {
        Placement placement =
                new Placement(new Reporter(), table, Regions.named(board, region), Optional.empty(), new Routing(null));
        table.add(placement);
        placement.lease().run(BoardRegion::connect);
        board.takeSteps();
        return placement;
    }

    private Placement serving(String region) throws JuggleException {
        Placement placement = starting(region);
        assertThat(placement.open()).isTrue();
        return placement;
    }

    private final class Reporter implements Occupant {
        @Override
        public String name() {
            return "adder";
        }

        @Override
        public ServiceType type() {
            return null;
        }

        @Override
        public void queued(long nanos) {}

        @Override
        public boolean coreForgetsInReset() {
            return true;
        }

        @Override
        public void clearPlacement(Placement ended) {
            Optional.ofNullable(whileVacating.poll()).ifPresent(Runnable::run);
        }

        @Override
        public void released(BoardRegion region, String reason) {
            reports.add("released: " + reason);
        }

        @Override
        public void faulted(BoardRegion region, String cause, boolean left) {
            reports.add((left ? "left for a fault: " : "had a fault: ") + cause);
        }

        @Override
        public void inBackground(Runnable task) {
            task.run();
        }
    }
}
