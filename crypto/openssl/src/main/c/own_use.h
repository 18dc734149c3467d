/*
 * OpenSSL also fetches ciphers for itself: for its random generator, its MACs and modes, private keys and session
 * tickets. Those secrets must stay in the process. A provider is not told who calls it, and no property binds every
 * fetch, so they are known by the shape of their calls. The data is never looked at, as the timing would betray it.
 */
#ifndef JUGGLE_OWN_USE_H
#define JUGGLE_OWN_USE_H

#include "cipher.h"

/* Errs towards yes, which only leaves a call to OpenSSL's code. */
bool may_be_own_use(const struct context *context, size_t bytes, bool is_raw);

#endif
