package org.juggle.system;

import java.util.Random;
import org.juggle.controller.Juggler;
import org.juggle.framework.LaunchException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests in which the framework plays no part. */
abstract class OnFelix {
    final Random random = new Random(9);
    Rig rig;
    Juggler juggler;

    @BeforeEach
    void start() throws LaunchException {
        rig = new Rig(launcher -> launcher);
        juggler = rig.juggler();
    }

    @AfterEach
    void stop() {
        rig.close();
    }
}
