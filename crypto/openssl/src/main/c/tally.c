#include "tally.h"

#include <pthread.h>
#include <string.h>

#include "channel.h"
#include "link.h"
#include "sandbox.h"

static const int64_t PERIOD_NANOS = 20000000;

/* Calls are kept apart by the power of two in their size, as Juggle's statistics do. */
enum { SIZE_CLASSES = 64 };

/* Calls and bytes share a word, so that one atomic addition counts both, and no report has one without the other. */
enum { CALL_BITS = 22 };
static const uint64_t CALLS = (UINT64_C(1) << CALL_BITS) - 1;

static struct tally {
    _Atomic int64_t due_at;
    _Atomic struct transform timed_transform;
    _Atomic float nanos_per_byte;
    _Atomic uint64_t counts[SIZE_CLASSES];
} tallies[CIPHERS];

static void leave_counts_to_parent(void)
{
    memset(tallies, 0, sizeof tallies);
}

bool tally_prepare(void)
{
    return pthread_atfork(NULL, NULL, leave_counts_to_parent) == 0;
}

bool tally_is_due(enum cipher cipher)
{
    int64_t now = nanos_on(CLOCK_MONOTONIC_COARSE);
    int64_t due_at = atomic_load_explicit(&tallies[cipher].due_at, memory_order_relaxed);
    return now >= due_at && atomic_compare_exchange_strong(&tallies[cipher].due_at, &due_at, now + PERIOD_NANOS);
}

void tally_count(enum cipher cipher, size_t bytes)
{
    atomic_fetch_add_explicit(&tallies[cipher].counts[63 - __builtin_clzll(bytes)], (uint64_t)bytes << CALL_BITS | 1,
                              memory_order_relaxed);
}

static void report(struct tally *tally)
{
    float nanos_per_byte = tally->nanos_per_byte;
    for (int size_class = 0; size_class < SIZE_CLASSES && nanos_per_byte > 0; size_class++) {
        if (tally->counts[size_class] == 0) {
            continue;
        }
        uint64_t count = atomic_exchange(&tally->counts[size_class], 0);
        struct request request = {
            .kind = REPORT,
            .transform = tally->timed_transform,
            .bytes = count >> CALL_BITS,
            .calls = count & CALLS,
            .nanos = (uint64_t)((float)(count >> CALL_BITS) * nanos_per_byte),
        };
        if (request.calls != 0 && link_defers(&request)) {
            tally->counts[size_class] += count;
        }
    }
}

void tally_timed(struct transform transform, size_t bytes, int64_t nanos)
{
    struct tally *tally = &tallies[transform.cipher];
    tally->timed_transform = transform;
    tally->nanos_per_byte = (float)nanos / (float)bytes;
    report(tally);
}

void tally_flush(void)
{
    for (int cipher = 0; cipher < CIPHERS; cipher++) {
        if (tallies[cipher].nanos_per_byte > 0 && sandbox_allows_link()) {
            report(&tallies[cipher]);
        }
    }
}
