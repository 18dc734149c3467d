#include "sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "settings.h"

static const char OWN_STATUS[] = "/proc/thread-self/status";

/* Linux counts a thread's filters only since 5.9. */
enum { UNCOUNTED = INT_MAX };

struct confinement {
    bool is_known;
    bool has_given_up_privileges;
    long filters;
};

static long harmless_filters;
static atomic_bool has_met_filter;

static long field(const char *status, const char *name, long otherwise)
{
    const char *line = strstr(status, name);
    return line == NULL ? otherwise : strtol(line + strlen(name), NULL, 10);
}

/* Not by prctl, which kills in sshd. The C library opens files unasked, so sandboxes refuse that with an error. */
static struct confinement read_confinement(const char *path)
{
    char status[4096];
    int cancellation;
    int error = errno;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, status, sizeof status);
    if (file >= 0) {
        close(file);
    }
    pthread_setcancelstate(cancellation, NULL);
    struct confinement found = {.is_known = length > 0 && length < (ssize_t)sizeof status};
    if (found.is_known) {
        status[length] = '\0';
        found.has_given_up_privileges = field(status, "\nNoNewPrivs:", 0) != 0;
        found.filters = field(status, "\nSeccomp:", 0) == 0 ? 0 : field(status, "\nSeccomp_filters:", UNCOUNTED);
    }
    errno = error;
    return found;
}

/* A container's runtime puts a filter on all that runs there, and that one allows sockets. */
static long filters_of_container(void)
{
    struct confinement first = read_confinement("/proc/1/status");
    return first.has_given_up_privileges || first.filters == UNCOUNTED ? 0 : first.filters;
}

void sandbox_prepare(void)
{
    long at_start = read_confinement(OWN_STATUS).filters;
    if (at_start != 0 && (settings.trusts_seccomp || at_start == filters_of_container())) {
        harmless_filters = at_start;
    }
}

bool sandbox_allows_link(void)
{
    if (has_met_filter) {
        return false;
    }
    struct confinement now = read_confinement(OWN_STATUS);
    if (!now.is_known) {
        static atomic_flag explained = ATOMIC_FLAG_INIT;
        if (!atomic_flag_test_and_set(&explained)) {
            explain("%s cannot be read, as in a sandbox, so OpenSSL does the work for now", OWN_STATUS);
        }
        return false;
    }
    if (now.filters > harmless_filters) {
        has_met_filter = true;
        explain("this program is under a seccomp filter, so OpenSSL does all the work; see trust_seccomp");
    }
    return !has_met_filter;
}
