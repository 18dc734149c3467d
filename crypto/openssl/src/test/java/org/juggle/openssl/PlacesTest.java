package org.juggle.openssl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.juggle.openssl.Places.State;
import org.junit.jupiter.api.Test;

class PlacesTest {
    private long now;
    private final Places places = new Places(4, () -> now);
    private final List<State> hungUp = new ArrayList<>();

    private void take(State state) {
        places.take(() -> hungUp.add(state)).orElseThrow().enter(state);
    }

    private void takeOneInEachState() {
        List.of(State.BEING_SERVED, State.INSIDE_A_REQUEST, State.BETWEEN_REQUESTS, State.JOINING)
                .forEach(this::take);
    }

    @Test
    void aNewcomerDisplacesThoseWhoHaveNotJoinedAndLaterTheQuiet() {
        takeOneInEachState();
        take(State.BEING_SERVED);
        assertThat(hungUp).containsExactly(State.JOINING);
        assertThat(places.take(() -> {})).isEmpty();

        now += Places.PATIENCE.toNanos();
        take(State.BEING_SERVED);
        take(State.BEING_SERVED);
        assertThat(hungUp).containsExactly(State.JOINING, State.BETWEEN_REQUESTS, State.INSIDE_A_REQUEST);
        assertThat(places.take(() -> {})).isEmpty();
    }

    @Test
    void onlyThoseWhoOweSomethingHaveADeadline() {
        takeOneInEachState();
        places.dropTheStalled();
        assertThat(hungUp).isEmpty();

        now += Places.PATIENCE.toNanos();
        places.dropTheStalled();
        assertThat(hungUp).containsExactlyInAnyOrder(State.JOINING, State.INSIDE_A_REQUEST);
    }
}
