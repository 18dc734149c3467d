/*
 * Makes the same seeded random EVP calls through juggle.so and through the default provider, and fails at the first
 * difference. Arguments: the provider's folder, the seed, the operations for each thread, the threads, and whether
 * some operations go on in a forked child as well. With 0 operations it runs until standard input
 * ends, and answers each line there once it has done a few more.
 */
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/prov_ssl.h>
#include <openssl/provider.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_BYTES = (1 << 20) + 20000, MARGIN = 512 };

static const char *const NAMES[] = {"AES-128-ECB", "AES-192-ECB", "AES-256-ECB", "AES-128-CBC", "AES-192-CBC",
                                    "AES-256-CBC", "AES-128-CTR", "AES-192-CTR", "AES-256-CTR", "DES-EDE",
                                    "DES-EDE-CBC", "DES-EDE3",    "DES-EDE3-CBC"};

static long operations;
static bool forks;

/* Of each pair, the first goes through the default provider. */
struct tester {
    uint64_t seed;
    uint64_t state;
    const char *name;
    EVP_CIPHER_CTX *contexts[2];
    uint8_t *buffers[2];
};

static unsigned below(struct tester *tester, unsigned bound)
{
    tester->state = tester->state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(tester->state >> 33) % bound;
}

static void fill(struct tester *tester, uint8_t *bytes, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        bytes[at] = (uint8_t)below(tester, 256);
    }
}

static void require(const struct tester *tester, bool holds, const char *what)
{
    if (!holds) {
        printf("seed %llu, %s: %s differs\n", (unsigned long long)tester->seed, tester->name, what);
        fflush(stdout);
        _exit(1);
    }
}

#define BOTH(tester, what, call)                                           \
    do {                                                                   \
        long results[2];                                                   \
        for (int side = 0; side < 2; side++) {                             \
            EVP_CIPHER_CTX *context = (tester)->contexts[side];            \
            ERR_clear_error();                                             \
            results[side] = (call);                                        \
            results[side] ^= (long)ERR_GET_REASON(ERR_peek_error()) << 24; \
        }                                                                  \
        require(tester, results[0] == results[1], what);                   \
    } while (0)

static void init(struct tester *tester, bool is_first)
{
    uint8_t key[32], iv[16];
    fill(tester, key, sizeof key);
    fill(tester, iv, sizeof iv);
    /* A counter that is about to carry, or to wrap. */
    memset(iv + below(tester, 2) * 8, 0xFF, below(tester, 3) == 0 ? 7 : 0);
    memset(iv, 0xFF, below(tester, 8) == 0 ? 15 : 0);
    bool has_key = below(tester, is_first ? 40 : 2) != 0;
    bool has_iv = below(tester, is_first ? 20 : 2) != 0;
    int direction = is_first || has_key || below(tester, 6) == 0 ? (int)below(tester, 2) : -1;
    BOTH(tester, "init", EVP_CipherInit_ex2(context, NULL, has_key ? key : NULL, has_iv ? iv : NULL, direction, NULL));
}

static int random_size(struct tester *tester)
{
    unsigned kind = below(tester, 100);
    unsigned bytes = kind < 30 ? below(tester, 40) : kind < 99 ? 4000 + below(tester, 6000) : MOST_BYTES - below(tester, 40000);
    return (int)(below(tester, 2) == 0 ? bytes & ~15u : bytes);
}

static void compare_buffers(const struct tester *tester, size_t bytes)
{
    require(tester, memcmp(tester->buffers[0], tester->buffers[1], bytes) == 0, "the output");
}

static void update(struct tester *tester, bool is_raw)
{
    int bytes = random_size(tester) & (is_raw ? ~15 : ~0);
    int written[2] = {0};
    size_t span = 2 * (size_t)bytes + 2 * MARGIN;
    size_t output_at = below(tester, 3) == 0 ? 0 : (size_t)bytes + MARGIN;
    memset(tester->buffers[0], 0, span);
    fill(tester, tester->buffers[0], (size_t)bytes);
    memcpy(tester->buffers[1], tester->buffers[0], span);
    BOTH(tester, "update",
         is_raw ? EVP_Cipher(context, tester->buffers[side] + output_at, tester->buffers[side], (unsigned)bytes)
                : EVP_CipherUpdate(context, tester->buffers[side] + output_at, &written[side], tester->buffers[side], bytes));
    require(tester, written[0] == written[1], "the length");
    compare_buffers(tester, span);
}

static void finish(struct tester *tester)
{
    int written[2] = {0};
    BOTH(tester, "final", EVP_CipherFinal_ex(context, tester->buffers[side], &written[side]));
    require(tester, written[0] == written[1], "the last length");
    compare_buffers(tester, (size_t)written[0]);
}

static void compare_state(struct tester *tester)
{
    uint8_t ivs[2][32] = {0};
    BOTH(tester, "the state",
         EVP_CIPHER_CTX_get_original_iv(context, ivs[side], 16) + EVP_CIPHER_CTX_get_updated_iv(context, ivs[side] + 16, 16)
             + 4 * EVP_CIPHER_CTX_get_num(context));
    require(tester, memcmp(ivs[0], ivs[1], sizeof ivs[0]) == 0, "an IV");
}

static void go_on_with_copies(struct tester *tester)
{
    for (int side = 0; side < 2; side++) {
        EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
        require(tester, EVP_CIPHER_CTX_copy(copy, tester->contexts[side]), "copying");
        EVP_CIPHER_CTX_free(tester->contexts[side]);
        tester->contexts[side] = copy;
    }
}

/* Records with good padding, and now and then with bad, as libssl passes them with and without encrypt-then-MAC. */
static void run_tls_records(struct tester *tester)
{
    uint8_t key[32];
    int version = below(tester, 2) ? TLS1_VERSION : TLS1_2_VERSION;
    size_t mac_bytes = below(tester, 2) * 48;
    OSSL_PARAM params[] = {OSSL_PARAM_int(OSSL_CIPHER_PARAM_TLS_VERSION, &version),
                           OSSL_PARAM_size_t(OSSL_CIPHER_PARAM_TLS_MAC_SIZE, &mac_bytes), OSSL_PARAM_END};
    int encrypts = (int)below(tester, 2);
    EVP_CIPHER_CTX *peer = EVP_CIPHER_CTX_new();
    fill(tester, key, sizeof key);
    EVP_EncryptInit_ex2(peer, EVP_CIPHER_CTX_get0_cipher(tester->contexts[0]), key, key, NULL);
    BOTH(tester, "init for TLS",
         EVP_CipherInit_ex2(context, NULL, key, key, encrypts, NULL) && EVP_CIPHER_CTX_set_params(context, params));
    for (int record = 0; record < 3; record++) {
        int written[2] = {0};
        int bytes = (4096 + (int)below(tester, 6000)) & (encrypts ? ~0 : ~15);
        int padding = (int)below(tester, 256);
        bool is_damaged = below(tester, 4) == 0 && padding > 0;
        fill(tester, tester->buffers[0], (size_t)bytes + MARGIN);
        if (!encrypts) {
            memset(tester->buffers[0] + bytes - padding - 1, padding, (size_t)padding + 1);
            tester->buffers[0][bytes - padding - 1] ^= is_damaged;
            EVP_Cipher(peer, tester->buffers[0], tester->buffers[0], (unsigned)bytes);
        }
        memcpy(tester->buffers[1], tester->buffers[0], (size_t)bytes + MARGIN);
        BOTH(tester, "a TLS record",
             EVP_CipherUpdate(context, tester->buffers[side], &written[side], tester->buffers[side], bytes));
        require(tester, written[0] == written[1], "a TLS record's length");
        compare_buffers(tester, (size_t)bytes + MARGIN);
        /* For bad padding OpenSSL makes up a MAC. */
        if (!encrypts && !is_damaged && mac_bytes != 0) {
            void *macs[2];
            BOTH(tester, "asking for the MAC",
                 EVP_CIPHER_CTX_get_params(
                     context, (OSSL_PARAM[]){OSSL_PARAM_octet_ptr(OSSL_CIPHER_PARAM_TLS_MAC, &macs[side], 0), OSSL_PARAM_END}));
            require(tester, memcmp(macs[0], macs[1], mac_bytes) == 0, "the MAC");
        }
    }
    EVP_CIPHER_CTX_free(peer);
}

static void run_steps(struct tester *tester)
{
    for (unsigned steps = 1 + below(tester, 10); steps > 0; steps--) {
        int padding = (int)below(tester, 2);
        switch (below(tester, 16)) {
        case 0: init(tester, false); break;
        case 1: finish(tester); break;
        case 2: go_on_with_copies(tester); break;
        case 3: update(tester, true); break;
        case 4: BOTH(tester, "set_padding", EVP_CIPHER_CTX_set_padding(context, padding)); break;
        default: update(tester, false); break;
        }
        compare_state(tester);
    }
}

static void run_operation(struct tester *tester, bool in_child_too)
{
    tester->name = NAMES[below(tester, sizeof NAMES / sizeof *NAMES)];
    for (int side = 0; side < 2; side++) {
        EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, tester->name, side ? NULL : "provider=default");
        tester->contexts[side] = EVP_CIPHER_CTX_new();
        require(tester, cipher != NULL && EVP_CipherInit_ex2(tester->contexts[side], cipher, NULL, NULL, 1, NULL)
                    && strcmp(OSSL_PROVIDER_get0_name(EVP_CIPHER_get0_provider(cipher)), side ? "juggle" : "default") == 0,
                "the provider");
        EVP_CIPHER_free(cipher);
    }
    if (strstr(tester->name, "CBC") != NULL && below(tester, 3) == 0) {
        run_tls_records(tester);
    } else {
        init(tester, true);
        run_steps(tester);
        pid_t child = in_child_too ? fork() : -1;
        /* The two go different ways, so that neither gets by with the other's answers. */
        tester->state += child == 0;
        run_steps(tester);
        finish(tester);
        if (child == 0) {
            _exit(0);
        }
        int status = 0;
        require(tester, child < 0 || (waitpid(child, &status, 0) == child && status == 0), "the child");
    }
    EVP_CIPHER_CTX_free(tester->contexts[0]);
    EVP_CIPHER_CTX_free(tester->contexts[1]);
}

static void *run_tester(void *argument)
{
    struct tester *tester = argument;
    tester->buffers[0] = malloc(2 * MOST_BYTES + 2 * MARGIN);
    tester->buffers[1] = malloc(2 * MOST_BYTES + 2 * MARGIN);
    for (long done = 0; done < operations; done++) {
        run_operation(tester, forks && done % 8 == 0);
    }
    for (char line[16]; operations == 0 && fgets(line, sizeof line, stdin) != NULL;) {
        for (int done = 0; done < 12; done++) {
            run_operation(tester, false);
        }
        puts("agreed");
        fflush(stdout);
    }
    free(tester->buffers[0]);
    free(tester->buffers[1]);
    return NULL;
}

int main(int count, char **arguments)
{
    OSSL_PROVIDER *juggle = NULL;
    if (count != 6 || !OSSL_PROVIDER_set_default_search_path(NULL, arguments[1])
        || (juggle = OSSL_PROVIDER_load(NULL, "juggle")) == NULL) {
        ERR_print_errors_fp(stderr);
        return 2;
    }
    int threads = atoi(arguments[4]);
    struct tester testers[threads];
    pthread_t ids[threads];
    operations = atol(arguments[3]);
    forks = atoi(arguments[5]) != 0;
    for (int at = 0; at < threads; at++) {
        uint64_t seed = (uint64_t)(atol(arguments[2]) + at);
        testers[at] = (struct tester){.seed = seed, .state = seed};
        pthread_create(&ids[at], NULL, run_tester, &testers[at]);
    }
    for (int at = 0; at < threads; at++) {
        pthread_join(ids[at], NULL);
    }
    puts("agreed");
    return !OSSL_PROVIDER_unload(juggle);
}
