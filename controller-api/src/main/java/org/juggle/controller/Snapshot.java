package org.juggle.controller;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Everything at about one moment. Immutable. */
@ProviderType
public interface Snapshot {
    BoardStatus board();

    /** In the order of their names. */
    List<ServiceStatus> services();

    /** The latest events, oldest first. */
    List<JuggleEvent> history();

    /** What is wrong with installed co-modules, a line each, with bundle and line number. */
    List<String> problems();

    ControllerStatus controller();

    /** All of it, as one line of JSON. */
    String toJson();
}
