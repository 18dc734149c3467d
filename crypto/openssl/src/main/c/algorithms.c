#include "algorithms.h"

#include <openssl/crypto.h>
#include <openssl/provider.h>
#include <pthread.h>
#include <string.h>

#include "cipher.h"

#define EACH_ALGORITHM(DO)                         \
    DO(aes_128_ecb, "AES-128-ECB", AES, ECB)       \
    DO(aes_192_ecb, "AES-192-ECB", AES, ECB)       \
    DO(aes_256_ecb, "AES-256-ECB", AES, ECB)       \
    DO(aes_128_cbc, "AES-128-CBC", AES, CBC)       \
    DO(aes_192_cbc, "AES-192-CBC", AES, CBC)       \
    DO(aes_256_cbc, "AES-256-CBC", AES, CBC)       \
    DO(aes_128_ctr, "AES-128-CTR", AES, CTR)       \
    DO(aes_192_ctr, "AES-192-CTR", AES, CTR)       \
    DO(aes_256_ctr, "AES-256-CTR", AES, CTR)       \
    DO(des_ede_ecb, "DES-EDE-ECB", TRIPLE_DES, ECB)   \
    DO(des_ede_cbc, "DES-EDE-CBC", TRIPLE_DES, CBC)   \
    DO(des_ede3_ecb, "DES-EDE3-ECB", TRIPLE_DES, ECB) \
    DO(des_ede3_cbc, "DES-EDE3-CBC", TRIPLE_DES, CBC)

#define PROPERTIES "provider=juggle"

#define INDEX(id, name, cipher, mode) index_of_##id,
enum { EACH_ALGORITHM(INDEX) ALGORITHMS, MOST_FUNCTIONS = 16 };

/* OSSL_OP_SKEYMGMT, which the headers of 3.0 lack. */
enum { SECRET_KEYS = 15 };
static const int KEYED_OPERATIONS[] = {OSSL_OP_CIPHER, OSSL_OP_KDF, SECRET_KEYS};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct algorithms {
    int loads;
    /* Apart from the program's, so that no setting of the program's can lead back to this provider. */
    OSSL_LIB_CTX *library;
    OSSL_PROVIDER *default_provider;
    struct own_cipher own[ALGORITHMS];
    OSSL_DISPATCH functions[ALGORITHMS][MOST_FUNCTIONS];
    OSSL_ALGORITHM list[ALGORITHMS + 1];
    /* By operation: the default provider's list, with Juggle's ciphers in place of its own. */
    OSSL_ALGORITHM *whole_lists[SECRET_KEYS + 1];
} algorithms;

/* OpenSSL tells an algorithm only by which function it calls. */
#define CONSTRUCTOR(id, name, cipher, mode)                              \
    static void *new_##id(void *provider)                                \
    {                                                                    \
        (void)provider;                                                  \
        return cipher_new(&algorithms.own[index_of_##id], cipher, mode); \
    }
EACH_ALGORITHM(CONSTRUCTOR)

#define ROW(id, name, cipher, mode) {name, new_##id},
static const struct {
    const char *name;
    OSSL_FUNC_cipher_newctx_fn *constructor;
} offered[] = {EACH_ALGORITHM(ROW)};

static void take_own_functions(struct own_cipher *own, OSSL_DISPATCH *ours, const OSSL_DISPATCH *theirs)
{
    for (; theirs->function_id != 0; theirs++) {
        switch (theirs->function_id) {
        case OSSL_FUNC_CIPHER_NEWCTX: own->newctx = OSSL_FUNC_cipher_newctx(theirs); break;
        case OSSL_FUNC_CIPHER_DUPCTX: own->dupctx = OSSL_FUNC_cipher_dupctx(theirs); break;
        case OSSL_FUNC_CIPHER_FREECTX: own->freectx = OSSL_FUNC_cipher_freectx(theirs); break;
        case OSSL_FUNC_CIPHER_ENCRYPT_INIT: own->init[0] = OSSL_FUNC_cipher_encrypt_init(theirs); break;
        case OSSL_FUNC_CIPHER_DECRYPT_INIT: own->init[1] = OSSL_FUNC_cipher_decrypt_init(theirs); break;
        case OSSL_FUNC_CIPHER_UPDATE: own->update = OSSL_FUNC_cipher_update(theirs); break;
        case OSSL_FUNC_CIPHER_CIPHER: own->cipher = OSSL_FUNC_cipher_cipher(theirs); break;
        case OSSL_FUNC_CIPHER_FINAL: own->final = OSSL_FUNC_cipher_final(theirs); break;
        case OSSL_FUNC_CIPHER_GET_CTX_PARAMS: own->get_ctx_params = OSSL_FUNC_cipher_get_ctx_params(theirs); break;
        case OSSL_FUNC_CIPHER_SET_CTX_PARAMS: own->set_ctx_params = OSSL_FUNC_cipher_set_ctx_params(theirs); break;
        /* For these ciphers, these give constants and look at no context. */
        case OSSL_FUNC_CIPHER_GET_PARAMS:
        case OSSL_FUNC_CIPHER_GETTABLE_PARAMS:
        case OSSL_FUNC_CIPHER_GETTABLE_CTX_PARAMS:
        case OSSL_FUNC_CIPHER_SETTABLE_CTX_PARAMS: *ours++ = *theirs; break;
        default: break;
        }
    }
}

/* Each offer has all the names and the OID of the default provider's, of which the first is the usual one. */
static const OSSL_ALGORITHM *find(const OSSL_ALGORITHM *list, const char *name)
{
    for (; list != NULL && list->algorithm_names != NULL; list++) {
        if (strcspn(list->algorithm_names, ":") == strlen(name)
            && strncmp(list->algorithm_names, name, strlen(name)) == 0) {
            return list;
        }
    }
    return NULL;
}

static const OSSL_ALGORITHM *default_list(int operation)
{
    int no_cache;
    return OSSL_PROVIDER_query_operation(algorithms.default_provider, operation, &no_cache);
}

static void offer_ciphers(void)
{
    OSSL_ALGORITHM *next = algorithms.list;
    for (int index = 0; index < ALGORITHMS; index++) {
        const OSSL_ALGORITHM *theirs = find(default_list(OSSL_OP_CIPHER), offered[index].name);
        OSSL_DISPATCH *ours = algorithms.functions[index];
        if (theirs == NULL) {
            continue;
        }
        *next++ = (OSSL_ALGORITHM){theirs->algorithm_names, PROPERTIES, ours, NULL};
        *ours++ = (OSSL_DISPATCH){OSSL_FUNC_CIPHER_NEWCTX, (void (*)(void))offered[index].constructor};
        for (const OSSL_DISPATCH *common = cipher_functions; common->function_id != 0; common++) {
            *ours++ = *common;
        }
        algorithms.own[index].provider = OSSL_PROVIDER_get0_provider_ctx(algorithms.default_provider);
        take_own_functions(&algorithms.own[index], ours, theirs->implementation);
    }
}

static bool offer_whole_list(int operation)
{
    const OSSL_ALGORITHM *theirs = default_list(operation);
    size_t count = 0;
    while (theirs[count].algorithm_names != NULL) {
        count++;
    }
    OSSL_ALGORITHM *copy = algorithms.whole_lists[operation] = OPENSSL_memdup(theirs, (count + 1) * sizeof *theirs);
    for (size_t at = 0; copy != NULL && at < count; at++) {
        copy[at].property_definition = PROPERTIES;
        for (const OSSL_ALGORITHM *ours = algorithms.list; ours->algorithm_names != NULL; ours++) {
            if (ours->algorithm_names == copy[at].algorithm_names) {
                copy[at] = *ours;
            }
        }
    }
    return copy != NULL;
}

static bool load(void)
{
    if ((algorithms.library = OSSL_LIB_CTX_new()) == NULL
        || (algorithms.default_provider = OSSL_PROVIDER_load(algorithms.library, "default")) == NULL) {
        return false;
    }
    offer_ciphers();
    for (size_t at = 0; at < sizeof KEYED_OPERATIONS / sizeof *KEYED_OPERATIONS; at++) {
        if (default_list(SECRET_KEYS) != NULL && !offer_whole_list(KEYED_OPERATIONS[at])) {
            return false;
        }
    }
    return true;
}

static void unload(void)
{
    for (int operation = 0; operation <= SECRET_KEYS; operation++) {
        OPENSSL_free(algorithms.whole_lists[operation]);
    }
    if (algorithms.default_provider != NULL) {
        OSSL_PROVIDER_unload(algorithms.default_provider);
    }
    OSSL_LIB_CTX_free(algorithms.library);
    algorithms = (struct algorithms){0};
}

bool algorithms_acquire(void)
{
    pthread_mutex_lock(&lock);
    bool succeeded = algorithms.loads++ > 0 || load();
    if (!succeeded) {
        unload();
    }
    pthread_mutex_unlock(&lock);
    return succeeded;
}

void algorithms_release(void)
{
    pthread_mutex_lock(&lock);
    if (--algorithms.loads == 0) {
        unload();
    }
    pthread_mutex_unlock(&lock);
}

const OSSL_ALGORITHM *algorithms_list(int operation, bool has_default_context)
{
    if (has_default_context && operation <= SECRET_KEYS && algorithms.whole_lists[operation] != NULL) {
        return algorithms.whole_lists[operation];
    }
    return operation == OSSL_OP_CIPHER ? algorithms.list : NULL;
}
