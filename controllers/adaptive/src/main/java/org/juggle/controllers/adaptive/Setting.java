package org.juggle.controllers.adaptive;

import org.juggle.controller.Controls;

/** What can be tuned. docs/controllers.md explains each. */
enum Setting {
    LEAD("lead", 1),
    JUGGLE_MILLIS("juggleMillis", 2),
    TRIAL_CALLS("trialCalls", 512),
    TRIAL_MILLIS("trialMillis", 250),
    RETRY_PERCENT("retryPercent", 0.5),
    SAMPLE_PERCENT("samplePercent", 1),
    REST_MILLIS("restMillis", 5000),
    BEST_CALL_MICROS("bestCallMicros", 1),
    BEST_MEGABYTES_PER_SECOND("bestMegabytesPerSecond", 800);

    private final String key;
    private final double byDefault;

    Setting(String key, double byDefault) {
        this.key = key;
        this.byDefault = byDefault;
    }

    String key() {
        return key;
    }

    double byDefault() {
        return byDefault;
    }

    double in(Controls controls) {
        return controls.setting(key);
    }

    double nanosIn(Controls controls) {
        return in(controls) * (this == BEST_CALL_MICROS ? 1e3 : 1e6);
    }

    double shareIn(Controls controls) {
        return in(controls) / 100;
    }
}
