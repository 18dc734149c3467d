#include "channel.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "peer.h"

static bool is_still_ours(const struct channel *channel)
{
    struct stat status;
    if (channel->open && fstat(channel->descriptor, &status) == 0 && status.st_dev == channel->device
        && status.st_ino == channel->inode) {
        return true;
    }
    errno = EBADF;
    return false;
}

bool channel_open(struct channel *channel, const struct sockaddr_un *address)
{
    struct stat status;
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (descriptor < 0) {
        return false;
    }
    if (connect(descriptor, (const struct sockaddr *)address, sizeof *address) != 0
        || !peer_is_trusted(descriptor, address->sun_path) || fstat(descriptor, &status) != 0) {
        int cause = errno;
        close(descriptor);
        errno = cause;
        return false;
    }
    *channel = (struct channel){true, descriptor, status.st_dev, status.st_ino};
    return true;
}

/* Returns whether a transfer that has just failed is worth another try. */
static bool await(const struct channel *channel, short event, int64_t deadline)
{
    if (errno != EAGAIN && errno != EINTR) {
        return false;
    }
    int64_t left = deadline - nanos_on(CLOCK_MONOTONIC);
    if (left <= 0) {
        errno = ETIMEDOUT;
        return false;
    }
    struct pollfd wanted = {channel->descriptor, event, 0};
    return poll(&wanted, 1, (int)(left / 1000000 + 1)) >= 0 || errno == EINTR;
}

bool channel_send(struct channel *channel, const void *bytes, size_t count, int64_t deadline)
{
    if (!is_still_ours(channel)) {
        return false;
    }
    for (size_t done = 0; done < count;) {
        ssize_t sent = send(channel->descriptor, (const char *)bytes + done, count - done, MSG_NOSIGNAL);
        if (sent >= 0) {
            done += (size_t)sent;
        } else if (!await(channel, POLLOUT, deadline)) {
            return false;
        }
    }
    return true;
}

bool channel_receive(struct channel *channel, char *byte, int64_t deadline)
{
    ssize_t received;
    do {
        received = recv(channel->descriptor, byte, 1, 0);
    } while (received < 0 && await(channel, POLLIN, deadline));
    if (received == 0) {
        errno = ECONNRESET;
    }
    return received == 1;
}

bool channel_has_ended(const struct channel *channel)
{
    struct pollfd wanted = {channel->descriptor, POLLRDHUP, 0};
    return !is_still_ours(channel) || poll(&wanted, 1, 0) > 0;
}

void channel_close(struct channel *channel)
{
    if (is_still_ours(channel)) {
        close(channel->descriptor);
    }
    channel->open = false;
}
