/*
 * The client of "juggle bench openssl". "openssl speed" cannot alternate between two providers, nor wait between its
 * calls. For each line "PROVIDER CIPHER BYTES CALLS" on standard input, this encrypts so many buffers in place, and
 * prints the nanoseconds of processor time that they took. Its argument is the folder of juggle.so.
 */
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <string.h>

#include "../channel.h"

static _Alignas(64) unsigned char data[(1 << 20) + EVP_MAX_BLOCK_LENGTH];

/* A context lives on from line to line, as in a program that streams. */
static EVP_CIPHER_CTX *context_for(const char *provider, const char *name)
{
    static EVP_CIPHER_CTX *contexts[2];
    static const unsigned char key[EVP_MAX_KEY_LENGTH] = "no secret, and long enough for any cipher";
    EVP_CIPHER_CTX **context = &contexts[strcmp(provider, "juggle") == 0];
    char query[64];
    snprintf(query, sizeof query, "provider=%s", provider);
    if (*context == NULL || !EVP_CIPHER_is_a(EVP_CIPHER_CTX_get0_cipher(*context), name)) {
        EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, name, query);
        EVP_CIPHER_CTX_free(*context);
        *context = EVP_CIPHER_CTX_new();
        if (cipher == NULL || !EVP_EncryptInit_ex2(*context, cipher, key, key, NULL)) {
            return NULL;
        }
        EVP_CIPHER_free(cipher);
    }
    return *context;
}

int main(int count, char **arguments)
{
    char provider[32], name[32];
    int bytes, calls, written;
    bool sound = count == 2 && OSSL_PROVIDER_set_default_search_path(NULL, arguments[1])
        && OSSL_PROVIDER_load(NULL, "juggle") != NULL;
    while (sound && scanf("%31s %31s %d %d", provider, name, &bytes, &calls) == 4) {
        EVP_CIPHER_CTX *context = context_for(provider, name);
        int64_t start = nanos_on(CLOCK_THREAD_CPUTIME_ID);
        sound = context != NULL && bytes <= 1 << 20;
        for (int call = 0; sound && call < calls; call++) {
            sound = EVP_EncryptUpdate(context, data, &written, data, bytes);
        }
        if (sound) {
            printf("%lld\n", (long long)(nanos_on(CLOCK_THREAD_CPUTIME_ID) - start));
            fflush(stdout);
        }
    }
    ERR_print_errors_fp(stderr);
    return !sound;
}
