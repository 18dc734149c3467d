package org.juggle.controller;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Everything at about one moment. Immutable. */
@ProviderType
public interface Snapshot {
    BoardStatus board();

    /** In the order of their names. */
    List<ServiceStatus> services();

    /** The latest events, oldest first. Before them come older faults, and the juggles that began their stays. */
    List<JuggleEvent> history();

    /** What is wrong with installed co-modules and with the files of a deploy folder, a line each. */
    List<String> problems();

    ControllerStatus controller();

    /** All of it, as one line of JSON. */
    String toJson();
}
