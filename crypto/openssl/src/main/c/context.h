/*
 * A cipher context: one of OpenSSL's own, which holds the whole state of the operation, and a few facts about it.
 * Padding, partial blocks, TLS records and errors are all OpenSSL's.
 */
#ifndef JUGGLE_CONTEXT_H
#define JUGGLE_CONTEXT_H

#include <openssl/core_dispatch.h>
#include <stdbool.h>

#include "protocol.h"

/* The default provider's functions for one algorithm. */
struct own_cipher {
    void *provider;
    OSSL_FUNC_cipher_newctx_fn *newctx;
    OSSL_FUNC_cipher_dupctx_fn *dupctx;
    OSSL_FUNC_cipher_freectx_fn *freectx;
    OSSL_FUNC_cipher_encrypt_init_fn *init[2];
    OSSL_FUNC_cipher_update_fn *update;
    OSSL_FUNC_cipher_cipher_fn *cipher;
    OSSL_FUNC_cipher_final_fn *final;
    OSSL_FUNC_cipher_get_ctx_params_fn *get_ctx_params;
    OSSL_FUNC_cipher_set_ctx_params_fn *set_ctx_params;
};

struct context {
    void *own;
    OSSL_FUNC_cipher_update_fn *own_update;
    /* The bytes given since the operation began, from which follows how many wait for the rest of their block. */
    size_t bytes_given;
    const struct own_cipher *functions;
    /* With the direction for which the key was set. */
    struct transform transform;
    bool decrypts;
    bool has_key;
    bool has_iv;
    bool is_for_tls;
    bool was_keyed_before_iv;
    /* No large call has come since the last init. */
    bool awaits_first_call;
    /* Of a first call that stayed. It counts for Juggle's statistics once another shows that it began a stream. */
    size_t uncounted_bytes;
    /* After an error, or a new padding in mid-stream, only OpenSSL knows what it holds, until the next init. */
    bool is_unknown;
    bool has_used_link;
    /* OpenSSL's context has been moved on by giving it a new IV, which it now takes for the first. */
    bool has_moved;
    uint8_t first_iv[MOST_BLOCK_BYTES];
    uint8_t key[MOST_KEY_BYTES];
};

static inline size_t block_bytes(const struct context *context)
{
    return context->transform.cipher == AES ? 16 : 8;
}

#endif
