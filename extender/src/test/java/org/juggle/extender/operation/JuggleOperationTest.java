package org.juggle.extender.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.extender.events.EventLog;
import org.juggle.extender.fake.Adders;
import org.juggle.extender.fake.RecordingBoard;
import org.juggle.extender.placement.CurrentBoard;
import org.juggle.extender.placement.Requester;
import org.juggle.extender.service.AcceleratedService;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JuggleOperationTest {
    private static final JuggleRequest ANYWHERE = JuggleRequest.of("");

    private final RecordingBoard board = new RecordingBoard();
    private final CurrentBoard current = new CurrentBoard();
    private final EventLog events = new EventLog();
    private AcceleratedService first;
    private AcceleratedService second;

    @BeforeEach
    void offerBoard() throws Exception {
        current.offer(board);
        first = Adders.service("first", events);
        second = Adders.service("second", events);
    }

    private void juggle(AcceleratedService service, JuggleRequest request, AcceleratedService... evicted)
            throws JuggleException {
        board.takeSteps();
        new JuggleOperation(current.usable(), request, Requester.PERSON, service, List.of(evicted)).run();
    }

    private static List<String> regionsOf(AcceleratedService service) {
        return service.status(Optional.empty()).regions();
    }

    @Test
    void everyRegionOnItsSlotsIsIsolatedBeforeItIsConnectedAndIdentified() throws Exception {
        juggle(first, ANYWHERE.into("r01"));
        assertThat(board.takeSteps())
                .startsWith("isolate r0", "isolate r1", "isolate r01", "connect r01", "identify r01");
        assertThat(regionsOf(first)).containsExactly("r01");
    }

    @Test
    void aRefusalTouchesNothing() throws Exception {
        juggle(first, ANYWHERE.into("r0"));
        assertThatThrownBy(() -> juggle(second, ANYWHERE.inRegions(2))).hasMessageContaining("evicting first");
        assertThat(board.takeSteps()).isEmpty();
        assertThat(regionsOf(second)).isEmpty();
    }

    @Test
    void aControllerCannotEvictWhatIsPinned() throws Exception {
        juggle(first, ANYWHERE.into("r01"));
        JuggleOperation operation = new JuggleOperation(
                current.usable(), ANYWHERE, Requester.controller(Optional::empty), second, List.of(first));
        assertThatThrownBy(operation::run).hasMessageContaining("first is pinned");
    }

    @Test
    void aFailedJugglePutsEveryEvictedRegionBackWithItsRoute() throws Exception {
        juggle(first, ANYWHERE.inRegions(2).forCallsFrom(64));
        board.failOnce("connect r01");

        assertThatThrownBy(() -> juggle(second, ANYWHERE.into("r01"), first))
                .hasMessageContainingAll("at the connect step", "first is back in r0", "first is back in r1");

        assertThat(regionsOf(first)).containsExactly("r0", "r1");
        assertThat(first.status(Optional.empty()).smallestCall()).isEqualTo(64);
        assertThat(regionsOf(second)).isEmpty();
    }

    @Test
    void aFurtherRegionThatFailsLeavesTheFirstAsItWas() throws Exception {
        juggle(first, ANYWHERE.forCallsFrom(64));
        board.failOnce("identify r1");

        assertThatThrownBy(() -> juggle(first, ANYWHERE.inRegions(2))).hasMessageContaining("identify r1 failed");

        assertThat(board.takeSteps()).doesNotContain("isolate r0").endsWith("isolate r1");
        assertThat(regionsOf(first)).containsExactly("r0");
        assertThat(first.status(Optional.empty()).smallestCall()).isEqualTo(64);
    }

    @Test
    void aNamedRegionWithoutANumberIsTheOnlyOneKept() throws Exception {
        juggle(first, ANYWHERE.inRegions(2));
        juggle(first, ANYWHERE.into("r1"));
        assertThat(board.takeSteps()).containsExactly("isolate r0");
        assertThat(regionsOf(first)).containsExactly("r1");
    }
}
