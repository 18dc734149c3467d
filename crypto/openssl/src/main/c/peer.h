/* Keys go only to a listener that has a right to the socket's name. */
#ifndef JUGGLE_PEER_H
#define JUGGLE_PEER_H

#include <stdbool.h>

/*
 * Whether the other end runs as root, as this user, or as a user to whom one of those has given the socket's folder,
 * as systemd gives /run/juggle to the service. Sets errno if not.
 */
bool peer_is_trusted(int descriptor, const char *path);

#endif
