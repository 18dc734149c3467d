/* The algorithms that the provider offers, each built on the default provider's. One set serves the whole process. */
#ifndef JUGGLE_ALGORITHMS_H
#define JUGGLE_ALGORITHMS_H

#include <openssl/core.h>
#include <stdbool.h>

/* For each load of the provider. Returns false, with OpenSSL's errors, if the default provider cannot be loaded. */
bool algorithms_acquire(void);
void algorithms_release(void);

/*
 * Since OpenSSL 3.5 a key can be an EVP_SKEY, which fits only the algorithms of the provider that made it. So that one
 * such key fits Juggle's ciphers and all the rest, the provider then also offers the default provider's keys, and all
 * that takes them, unchanged. Those need the context of the program's default provider, and are left out without it.
 */
const OSSL_ALGORITHM *algorithms_list(int operation, bool has_default_context);

#endif
