package org.juggle.extender.state;

import org.juggle.controller.JuggleException;
import org.juggle.extender.service.AcceleratedService;
import org.osgi.framework.Bundle;

/** Is told of what people choose. */
public interface ChoiceRecorder {
    /** For a framework without a folder for its state. */
    ChoiceRecorder NONE = new ChoiceRecorder() {};

    /** A person has juggled, released or evicted it. */
    default void notePlace(AcceleratedService service) {}

    default void noteRoute(AcceleratedService service, Bundle consumer) {}

    /** Fails unless all that has been noted is on the disk. */
    default void confirmSaved() throws JuggleException {}
}
