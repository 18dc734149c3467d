// Drives a socket bridge (rtl/static/socket_control.v).
#ifndef JUGGLE_BRIDGE_H
#define JUGGLE_BRIDGE_H

#include "bus.h"

struct juggle_bridge {
    struct juggle_bus *bus;
    uint64_t base;
};

// Returns once no access is under way any more, and leaves the core in reset.
int juggle_bridge_isolate(const struct juggle_bridge *bridge);

// Lets the core out of reset, then connects it.
int juggle_bridge_connect(const struct juggle_bridge *bridge);

// Whether the bridge has cut off a core that did not answer.
int juggle_bridge_has_timed_out(const struct juggle_bridge *bridge);

#endif
