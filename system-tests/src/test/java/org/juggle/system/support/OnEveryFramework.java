package org.juggle.system.support;

import java.util.Random;
import java.util.stream.Stream;
import org.juggle.controller.Juggler;
import org.juggle.framework.FrameworkKind;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The base of the integration suite: each test gets a fresh Felix, Equinox and Concierge in turn. Without the long
 * tests, only the promises go beyond Felix.
 */
@ParameterizedClass
@MethodSource("kinds")
@Tag("everyFramework")
public abstract class OnEveryFramework {
    @Parameter
    public FrameworkKind kind;

    public final Random random = new Random(8);
    public Rig rig;
    public Juggler juggler;

    /**
     * Equinox and Concierge both want the JVM's one URL handler factory, so the pom gives Concierge a JVM
     * of its own.
     */
    public static Stream<FrameworkKind> kinds(TestInfo test) {
        boolean goesBeyondFelix = test.getTags().contains(System.getProperty("juggle.beyondFelix", ""));
        return Stream.of(System.getProperty("juggle.frameworks", "FELIX").split(","))
                .map(FrameworkKind::valueOf)
                .filter(kind -> kind == FrameworkKind.FELIX || goesBeyondFelix);
    }

    public Launcher prepare(Launcher launcher) {
        return launcher;
    }

    @BeforeEach
    public void start() throws LaunchException {
        rig = new Rig(launcher -> prepare(launcher.framework(kind)));
        juggler = rig.juggler();
    }

    @AfterEach
    public void stop() {
        rig.close();
    }
}
