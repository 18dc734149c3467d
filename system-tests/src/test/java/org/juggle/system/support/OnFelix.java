package org.juggle.system.support;

import java.util.Random;
import org.juggle.controller.Juggler;
import org.juggle.framework.LaunchException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests in which the framework plays no part. */
public abstract class OnFelix {
    public final Random random = new Random(9);
    public Rig rig;
    public Juggler juggler;

    @BeforeEach
    public void start() throws LaunchException {
        rig = new Rig(launcher -> launcher);
        juggler = rig.juggler();
    }

    @AfterEach
    public void stop() {
        rig.close();
    }
}
