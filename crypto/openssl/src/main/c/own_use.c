#include "own_use.h"

enum {
    /* CMAC, and the key derivations and modes that are built on it, give EVP_Cipher no more at once. */
    LONGEST_CMAC_BURST = 2048,
    /* PEM, PKCS #8 and PKCS #12 take a key in one call. The longest, RSA of 16,384 bits, has 9.3 kB. */
    ABOVE_ANY_PRIVATE_KEY = 16 << 10,
    /* So does a TLS session ticket, in AES-CBC. Its length has 16 bits. */
    ABOVE_ANY_TICKET = 64 << 10,
};

bool may_be_own_use(const struct context *context, size_t bytes, bool is_raw)
{
    struct transform transform = context->transform;
    if (is_raw && bytes <= LONGEST_CMAC_BURST) {
        return true;
    }
    if (!context->awaits_first_call || context->bytes_given != 0 || context->is_for_tls) {
        return false;
    }
    /* The random generator and SIV set their key alone, and then a new counter before each call. */
    if (transform.mode == CTR && context->was_keyed_before_iv) {
        return true;
    }
    return bytes < (transform.cipher == AES && transform.mode == CBC ? ABOVE_ANY_TICKET : ABOVE_ANY_PRIVATE_KEY);
}
