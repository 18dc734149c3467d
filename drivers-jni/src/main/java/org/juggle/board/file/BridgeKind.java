package org.juggle.board.file;

/** What isolates a region. The order is that of {@code juggle_bridge_kind} in the C drivers. */
public enum BridgeKind {
    SOCKET_BRIDGE,
    DECOUPLER,
    SHUTDOWN_MANAGER
}
