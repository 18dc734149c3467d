package org.juggle.controller;

import org.jspecify.annotations.Nullable;

/** A refusal or a failure. Its message is one line that names the cause. */
public final class JuggleException extends Exception {
    private static final long serialVersionUID = 1L;

    private final Step step;

    /** A refusal. */
    public JuggleException(String message) {
        this(Step.CHECK, message, null);
    }

    public JuggleException(Step step, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.step = step;
    }

    /** Where it stopped. */
    public Step step() {
        return step;
    }

    /** Whether it stopped before changing anything. */
    public boolean isRefusal() {
        return step == Step.CHECK;
    }
}
