package org.juggle.framework.socket;

/** What a client of the socket may do. Each includes those before it. */
public enum Right {
    /** To call services. */
    USE,
    /** To do all that Juggle's user can. */
    ADMINISTER;

    boolean includes(Right other) {
        return compareTo(other) >= 0;
    }
}
