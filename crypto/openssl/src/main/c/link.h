/*
 * The process's one connection to Juggle. It holds no state of any operation, so whatever goes wrong with it, the
 * caller only has to do the work itself. Thread-safe.
 */
#ifndef JUGGLE_LINK_H
#define JUGGLE_LINK_H

#include <stdbool.h>
#include <stddef.h>

#include "protocol.h"

/* Once, before anything else. */
bool link_prepare(void);

/* Connects, if there is no connection and it is time to try. */
void link_refresh(void);

/* Whether a piece of this size would run in hardware now. It takes no lock and makes no system call. */
bool link_takes(enum cipher cipher, size_t bytes);

/* What has been done of a piece. Nothing beyond it has been written. */
struct progress {
    size_t bytes;
    /* How the ciphertext of a decryption ended, as the output may have overwritten it. */
    uint8_t last_input[MOST_BLOCK_BYTES];
};

/* Runs a request of at most PIECE_BYTES, in blocks of this size. */
struct progress link_run(const struct request *request, size_t block, const uint8_t *input, uint8_t *output);

/* Sends a report, unless that would mean waiting for another thread. Returns whether to send it again later. */
bool link_defers(const struct request *report);

/* Erases the data that has been shared, and has Juggle erase its copies of that and of the keys. */
void link_forget(void);

#endif
