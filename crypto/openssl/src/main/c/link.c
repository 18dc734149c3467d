#include "link.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "channel.h"
#include "sandbox.h"
#include "settings.h"

static const int64_t NANOS_BEFORE_RETRY = 1000000000;

/* Always mapped, so that it can be read without the lock: to Juggle's file, or else to zeros. */
static struct shared_memory *shared;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct connection {
    struct channel channel;
    bool ready;
    /* Juggle has missed a deadline, so nobody waits for it until it has answered again. */
    bool suspect;
    bool absence_explained;
    int64_t retry_at;
    size_t bytes_to_erase;
    size_t welcome_bytes;
    char welcome[256];
} connection;

/* What a caller's thread gets back when it leaves. */
struct entry {
    int error;
    int cancellation;
};

static int64_t deadline(void)
{
    return nanos_on(CLOCK_MONOTONIC) + settings.deadline_millis * INT64_C(1000000);
}

static bool enter(struct entry *entry, bool waits)
{
    int64_t until = nanos_on(CLOCK_REALTIME) + settings.deadline_millis * INT64_C(1000000);
    struct timespec time = {(time_t)(until / 1000000000), (long)(until % 1000000000)};
    if ((waits ? pthread_mutex_timedlock(&lock, &time) : pthread_mutex_trylock(&lock)) != 0) {
        return false;
    }
    entry->error = errno;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &entry->cancellation);
    return true;
}

static void leave(const struct entry *entry)
{
    pthread_mutex_unlock(&lock);
    pthread_setcancelstate(entry->cancellation, NULL);
    errno = entry->error;
}

static bool map_zeros(int flags)
{
    void *zeros = mmap(shared, sizeof *shared, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    if (zeros != MAP_FAILED && shared == NULL) {
        shared = zeros;
    }
    return zeros != MAP_FAILED;
}

static void erase_piece(void)
{
    explicit_bzero(shared->piece, connection.bytes_to_erase);
    connection.bytes_to_erase = 0;
}

/* A late answer must find neither this socket nor this memory. */
static void disconnect(const char *doing)
{
    bool hangs = errno == ETIMEDOUT;
    explain("%s failed, so OpenSSL does the work for now: %s", doing, strerror(errno));
    int64_t retry_at = hangs || (!connection.ready && !connection.suspect) ? nanos_on(CLOCK_MONOTONIC) : 0;
    erase_piece();
    map_zeros(MAP_FIXED);
    channel_close(&connection.channel);
    connection = (struct connection){.suspect = hangs, .retry_at = retry_at == 0 ? 0 : retry_at + NANOS_BEFORE_RETRY};
}

/* The child is another consumer. Its parent may have been in the middle of anything. */
static void start_afresh_in_child(void)
{
    int error = errno;
    pthread_mutex_init(&lock, NULL);
    if (connection.channel.open) {
        map_zeros(MAP_FIXED);
        channel_close(&connection.channel);
    }
    connection = (struct connection){0};
    errno = error;
}

bool link_prepare(void)
{
    return map_zeros(0) && pthread_atfork(NULL, NULL, start_afresh_in_child) == 0;
}

/* Whoever may administer Juggle may also use it, through the socket of that right. */
static bool open_channel(void)
{
    struct sockaddr_un other = {.sun_family = AF_UNIX};
    if (channel_open(&connection.channel, &settings.address)) {
        return true;
    }
    int cause = errno;
    bool opened = cause == EACCES
        && snprintf(other.sun_path, sizeof other.sun_path, "%s" ADMIN_SUFFIX, settings.address.sun_path)
            < (int)sizeof other.sun_path
        && channel_open(&connection.channel, &other);
    errno = cause;
    return opened;
}

static void greet(void)
{
    char greeting[sizeof GREETING - 1 + NAME_BYTES] = GREETING;
    memcpy(greeting + sizeof GREETING - 1, settings.name, NAME_BYTES);
    if (!open_channel()) {
        bool is_untrusted = errno == EPERM;
        if (!connection.absence_explained) {
            explain("cannot connect to %s, so OpenSSL does the work for now: %s", settings.address.sun_path,
                    strerror(errno));
        }
        connection.absence_explained = true;
        connection.retry_at = is_untrusted ? nanos_on(CLOCK_MONOTONIC) + NANOS_BEFORE_RETRY : 0;
    } else if (!channel_send(&connection.channel, greeting, sizeof greeting, 0)) {
        disconnect("greeting Juggle");
    }
}

static bool map_file(const char *path)
{
    struct stat status;
    int file = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NOCTTY | O_NONBLOCK);
    if (file < 0) {
        return false;
    }
    errno = EPROTO;
    bool mapped = fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == sizeof *shared
        && mmap(shared, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED;
    close(file);
    return mapped;
}

/* The line may come over several calls. */
static bool receive_welcome(void)
{
    int64_t until = connection.suspect ? 0 : deadline();
    for (; connection.welcome_bytes < sizeof connection.welcome; connection.welcome_bytes++) {
        char *next = &connection.welcome[connection.welcome_bytes];
        if (!channel_receive(&connection.channel, next, until)) {
            return false;
        }
        if (*next == '\n') {
            *next = '\0';
            return true;
        }
    }
    errno = EPROTO;
    return false;
}

static void accept_welcome(void)
{
    if (!receive_welcome()) {
        if (errno != ETIMEDOUT) {
            disconnect("waiting for Juggle's welcome");
        } else if (!connection.suspect) {
            explain("Juggle does not answer, so OpenSSL does the work for now");
            connection.suspect = true;
        }
    } else if (strncmp(connection.welcome, WELCOME, strlen(WELCOME)) != 0) {
        explain("Juggle says: %s", connection.welcome);
        errno = ECONNREFUSED;
        disconnect("connecting");
    } else if (!map_file(connection.welcome + strlen(WELCOME))) {
        disconnect("mapping Juggle's file in /dev/shm");
    } else if (!channel_send(&connection.channel, &(struct request){.kind = MAPPED}, sizeof(struct request), 0)) {
        disconnect("answering Juggle's welcome");
    } else {
        explain("connected to %s", settings.address.sun_path);
        connection.ready = true;
        connection.suspect = false;
    }
}

void link_refresh(void)
{
    struct entry entry;
    if (!enter(&entry, false)) {
        return;
    }
    /* A refusal is still to be read after Juggle has hung up. */
    if (connection.channel.open && (connection.ready || connection.suspect) && channel_has_ended(&connection.channel)) {
        errno = ECONNRESET;
        disconnect("the connection");
    }
    if (!connection.channel.open && nanos_on(CLOCK_MONOTONIC) >= connection.retry_at) {
        greet();
    }
    if (connection.channel.open && !connection.ready) {
        accept_welcome();
    }
    leave(&entry);
}

/* The thread sanitizer takes mmap for a write, but the kernel swaps the page as a whole. */
__attribute__((no_sanitize("thread"))) bool link_takes(enum cipher cipher, size_t bytes)
{
    uint32_t smallest = atomic_load_explicit(&shared->smallest_piece[cipher], memory_order_relaxed);
    return smallest != 0 && bytes >= smallest;
}

static size_t part_at(const struct request *request, size_t at)
{
    return request->bytes - at < PART_BYTES ? (size_t)request->bytes - at : PART_BYTES;
}

static bool send_parts(const struct request *request, const uint8_t *input, int64_t until)
{
    size_t bytes = (size_t)request->bytes;
    connection.bytes_to_erase = bytes > connection.bytes_to_erase ? bytes : connection.bytes_to_erase;
    for (size_t at = 0; at < bytes; at += PART_BYTES) {
        memcpy(shared->piece + at, input + at, part_at(request, at));
        if (!(at == 0 ? channel_send(&connection.channel, request, sizeof *request, until)
                      : channel_send(&connection.channel, "", 1, until))) {
            return false;
        }
    }
    return true;
}

static struct progress exchange(const struct request *request, size_t block, const uint8_t *input, uint8_t *output)
{
    struct progress done = {0};
    int64_t until = deadline();
    bool is_sound = send_parts(request, input, until);
    while (is_sound && done.bytes < request->bytes) {
        char answer;
        size_t part = part_at(request, done.bytes);
        if (!channel_receive(&connection.channel, &answer, until)) {
            is_sound = false;
        } else if (answer == DONE) {
            if (request->transform.decrypt) {
                memcpy(done.last_input, input + done.bytes + part - block, block);
            }
            memcpy(output + done.bytes, shared->piece + done.bytes, part);
            done.bytes += part;
        } else if (answer == DECLINED && done.bytes == 0) {
            break;
        } else {
            errno = EPROTO;
            is_sound = false;
        }
    }
    if (!is_sound) {
        disconnect("a call to Juggle");
    }
    return done;
}

struct progress link_run(const struct request *request, size_t block, const uint8_t *input, uint8_t *output)
{
    struct entry entry;
    struct progress done = {0};
    if (enter(&entry, true)) {
        if (connection.ready) {
            done = exchange(request, block, input, output);
        }
        leave(&entry);
    }
    return done;
}

static void tell(const struct request *request)
{
    if (connection.ready && !channel_send(&connection.channel, request, sizeof *request, 0)) {
        disconnect("writing to Juggle");
    }
}

bool link_defers(const struct request *report)
{
    struct entry entry;
    if (!enter(&entry, false)) {
        return true;
    }
    tell(report);
    leave(&entry);
    return false;
}

void link_forget(void)
{
    struct entry entry;
    if (enter(&entry, true)) {
        if (connection.bytes_to_erase != 0) {
            erase_piece();
            if (sandbox_allows_link()) {
                tell(&(struct request){.kind = FORGET});
            }
        }
        leave(&entry);
    }
}
