package org.juggle.extender;

import org.juggle.controller.JuggleException;

/** Who asks for a move. A person's juggle pins its service, and only a person may move a pinned one. */
enum Requester {
    PERSON,
    CONTROLLER;

    void checkMayMove(Placement placement) throws JuggleException {
        if (this == CONTROLLER && placement.routing().isPinned()) {
            throw new JuggleException(placement.service().name() + " is pinned until it is released");
        }
    }
}
