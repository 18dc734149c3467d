package org.juggle.controllers.foreground;

/** A service's right to hardware, lowest first. It can take a region only from services that stand lower. */
enum Standing {
    IDLE,
    BUSY,
    FOCUSED,
    FOCUSED_AND_BUSY;

    static Standing of(boolean focused, boolean busy) {
        if (focused) {
            return busy ? FOCUSED_AND_BUSY : FOCUSED;
        }
        return busy ? BUSY : IDLE;
    }

    boolean isFocused() {
        return compareTo(FOCUSED) >= 0;
    }
}
