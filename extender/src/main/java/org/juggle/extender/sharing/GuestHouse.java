package org.juggle.extender.sharing;

import org.juggle.controller.sharing.Guests;
import org.juggle.extender.tracking.CoModuleTracker;
import org.osgi.framework.Bundle;

/** Admits other processes to this Juggle's board. */
public final class GuestHouse implements Guests {
    /** All guests together may take an eighth of the heap for their calls, each of which is held about three times. */
    private static final int LARGEST_REQUEST =
            (int) Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 24);

    private final CoModuleTracker modules;

    public GuestHouse(CoModuleTracker modules) {
        this.modules = modules;
    }

    @Override
    public int largestRequest() {
        return LARGEST_REQUEST;
    }

    @Override
    public Guest admit(Bundle consumer) {
        return new GuestProcess(modules, consumer, LARGEST_REQUEST);
    }
}
