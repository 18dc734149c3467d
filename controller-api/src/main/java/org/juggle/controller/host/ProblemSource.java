package org.juggle.controller.host;

import java.util.List;

/** A service whose lines are shown among the problems of the status. */
public interface ProblemSource {
    /** It must not block. */
    List<String> problems();
}
