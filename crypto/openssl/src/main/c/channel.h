/* A socket on which no wait outlasts its deadline, and no failure raises a signal. Not thread-safe. */
#ifndef JUGGLE_CHANNEL_H
#define JUGGLE_CHANNEL_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <sys/un.h>
#include <time.h>

struct channel {
    bool open;
    int descriptor;
    /* Some programs close descriptors that are not theirs, and then reuse the numbers. */
    dev_t device;
    ino_t inode;
};

static inline int64_t nanos_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/*
 * These set errno when they fail: to EPERM if the listener is not trusted, and to ETIMEDOUT if the deadline, on
 * CLOCK_MONOTONIC, has passed.
 */
bool channel_open(struct channel *channel, const struct sockaddr_un *address);
bool channel_send(struct channel *channel, const void *bytes, size_t count, int64_t deadline);
bool channel_receive(struct channel *channel, char *byte, int64_t deadline);

bool channel_has_ended(const struct channel *channel);
void channel_close(struct channel *channel);

#endif
