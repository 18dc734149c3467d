package org.juggle.benchmarks;

import org.juggle.framework.Launcher;

/** Has no figures yet. */
final class ControllerBench {
    private ControllerBench() {}

    static void run(Launcher launcher, Figures figures) throws Exception {}
}
