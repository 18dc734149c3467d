/*
 * A call that may be worth hardware. It is cut in three: OpenSSL's context gets the head, up to a block's border;
 * Juggle gets as much of the middle as it will take; and the context, moved past that, gets the rest.
 */
#ifndef JUGGLE_LARGE_CALL_H
#define JUGGLE_LARGE_CALL_H

#include "context.h"

int large_update(struct context *context, uint8_t *output, size_t *written, size_t room, const uint8_t *input,
                 size_t bytes);
int large_raw_call(struct context *context, uint8_t *output, size_t *written, size_t room, const uint8_t *input,
                   size_t bytes);

#endif
