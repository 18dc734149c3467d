/* The functions that OpenSSL calls on a cipher's context. */
#ifndef JUGGLE_CIPHER_H
#define JUGGLE_CIPHER_H

#include "context.h"

void *cipher_new(const struct own_cipher *functions, enum cipher cipher, enum mode mode);

/* Those of a context's functions that are the same for each algorithm. */
extern const OSSL_DISPATCH cipher_functions[];

#endif
