package org.juggle.controllers.foreground;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Application;

/** Follows the focus at once after a calm spell, and otherwise only when it has come to rest. */
final class SettledFocus {
    private long seen = -1;
    private @Nullable Application followed;
    private OptionalLong restlessSince = OptionalLong.empty();
    private long waitNanos;

    /** Returns the application to serve. */
    Optional<Application> follow(Optional<Application> focus, long now, long settleNanos) {
        long id = focus.isPresent() ? focus.get().id() : -1;
        long left = restlessSince.isPresent() ? settleNanos - (now - restlessSince.getAsLong()) : 0;
        if (left <= 0) {
            followed = focus.orElse(null);
        }
        if (id != seen) {
            seen = id;
            restlessSince = OptionalLong.of(now);
            left = settleNanos;
        }
        waitNanos = id == (followed == null ? -1 : followed.id()) ? 0 : left;
        return Optional.ofNullable(followed);
    }

    /** The changes that came during a juggle went unseen, so its time does not count as calm. */
    void juggledUntil(long now) {
        restlessSince = OptionalLong.of(now);
    }

    /** How long until a focus that is being held back will be followed, or 0. */
    long waitNanos() {
        return waitNanos;
    }
}
