/* Counts the large calls that OpenSSL runs itself, so that Juggle's controller sees what is asked for. Thread-safe. */
#ifndef JUGGLE_TALLY_H
#define JUGGLE_TALLY_H

#include <stdbool.h>
#include <stddef.h>

#include "protocol.h"

/* Once, before anything else. */
bool tally_prepare(void);

/* True for one caller in each period, who is to time its call. */
bool tally_is_due(enum cipher cipher);

void tally_count(enum cipher cipher, size_t bytes);

/* Takes the processor time of a call that has been counted, and reports all that have been. */
void tally_timed(struct transform transform, size_t bytes, int64_t nanos);

/* Reports what is left. */
void tally_flush(void);

#endif
