package org.juggle.controllers.foreground;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.juggle.controller.Application;
import org.junit.jupiter.api.Test;

class SettledFocusTest {
    private static final Optional<Application> MAIL = Optional.of(new Application(1, "mail"));
    private static final Optional<Application> PLAYER = Optional.of(new Application(2, "player"));
    private static final long SETTLE = 500;

    private final SettledFocus focus = new SettledFocus();

    @Test
    void aChangeAfterCalmIsFollowedAtOnce() {
        assertThat(focus.follow(MAIL, 0, SETTLE)).isEqualTo(MAIL);
        assertThat(focus.follow(PLAYER, 500, SETTLE)).isEqualTo(PLAYER);
        assertThat(focus.waitNanos()).isZero();
    }

    @Test
    void quickChangesAreFollowedOnlyOnceTheyEnd() {
        for (int change = 0; change < 20; change++) {
            assertThat(focus.follow(change % 2 == 0 ? MAIL : PLAYER, change * 400L, SETTLE))
                    .isEqualTo(MAIL);
        }
        assertThat(focus.follow(PLAYER, 7700, SETTLE)).isEqualTo(MAIL);
        assertThat(focus.waitNanos()).isEqualTo(400);
        assertThat(focus.follow(PLAYER, 8100, SETTLE)).isEqualTo(PLAYER);
    }
}
