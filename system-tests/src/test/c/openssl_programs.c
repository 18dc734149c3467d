/* Programs that know nothing of Juggle, and get its provider from OPENSSL_CONF. The first argument names one. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define REQUIRE(holds) ((holds) ? (void)0 : fail(#holds))
#define ON(call, action) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 1), BPF_STMT(BPF_RET | BPF_K, action)
#define ALLOW(call) ON(call, SECCOMP_RET_ALLOW)
#define LOAD_NUMBER BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr))
#define CONFINE(otherwise, ...)                                                                        \
    do {                                                                                               \
        struct sock_filter rules[] = {LOAD_NUMBER, __VA_ARGS__, BPF_STMT(BPF_RET | BPF_K, otherwise)}; \
        struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};                              \
        REQUIRE(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);                                          \
        REQUIRE(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);                             \
    } while (0)

enum { BYTES = 128 << 10 };

static unsigned char key[32] = "no secret, and just long enough";
static unsigned char data[BYTES], output[BYTES + 16], expected[BYTES + 16];
static int written;

static void fail(const char *what)
{
    fprintf(stderr, "failed: %s\n", what);
    ERR_print_errors_fp(stderr);
    _exit(1);
}

static EVP_CIPHER_CTX *begin(const char *name, const char *properties)
{
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    REQUIRE(EVP_EncryptInit_ex2(context, EVP_CIPHER_fetch(NULL, name, properties), key, key, NULL));
    return context;
}

static void agree(EVP_CIPHER_CTX *context, EVP_CIPHER_CTX *reference)
{
    REQUIRE(EVP_EncryptUpdate(context, output, &written, data, BYTES));
    REQUIRE(EVP_EncryptUpdate(reference, expected, &written, data, BYTES));
    REQUIRE(memcmp(output, expected, BYTES) == 0);
}

static void own_uses(void)
{
    REQUIRE(RAND_bytes(output, BYTES) == 1 && RAND_priv_bytes(output, BYTES) == 1);

    OSSL_PARAM counter[] = {OSSL_PARAM_utf8_string(OSSL_DRBG_PARAM_CIPHER, "AES-128-CTR", 11), OSSL_PARAM_END};
    EVP_RAND_CTX *generator = EVP_RAND_CTX_new(EVP_RAND_fetch(NULL, "CTR-DRBG", NULL), NULL);
    REQUIRE(EVP_RAND_instantiate(generator, 128, 0, NULL, 0, counter));
    REQUIRE(EVP_RAND_generate(generator, output, BYTES, 128, 0, NULL, 0));

    REQUIRE(EVP_Q_mac(NULL, "CMAC", NULL, "AES-256-CBC", NULL, key, 32, data, BYTES, output, 16, NULL));
    REQUIRE(EVP_EncryptUpdate(begin("AES-128-SIV", NULL), output, &written, data, BYTES));
    /* As libssl seals the longest session ticket. */
    REQUIRE(EVP_EncryptUpdate(begin("AES-256-CBC", NULL), output, &written, data, 0xFF00));
}

/* As sshd's: opening a file fails, and all that the program does not need kills it. */
static void allow_only_what_is_needed(void)
{
    CONFINE(SECCOMP_RET_KILL_PROCESS, ON(openat, SECCOMP_RET_ERRNO | EACCES), ALLOW(write), ALLOW(brk), ALLOW(munmap),
            ALLOW(futex), ALLOW(clock_gettime), ALLOW(clock_nanosleep), ALLOW(exit_group));
}

static void forbid_sockets(void)
{
    CONFINE(SECCOMP_RET_ALLOW, ON(socket, SECCOMP_RET_KILL_PROCESS), ON(sendto, SECCOMP_RET_KILL_PROCESS));
}

static void stream(void (*confine)(void), bool is_connected, bool forks)
{
    EVP_CIPHER_CTX *context = begin("AES-128-CTR", NULL);
    EVP_CIPHER_CTX *reference = begin("AES-128-CTR", "provider=default");
    int status;
    if (is_connected) {
        agree(context, reference);
    }
    if (forks && fork() != 0) {
        REQUIRE(wait(&status) > 0 && status == 0);
        return;
    }
    if (confine != NULL) {
        confine();
    }
    for (int call = 0; call < 3; call++) {
        /* Long enough for the provider to think of connecting again. */
        usleep(30000);
        agree(context, reference);
    }
    EVP_CIPHER_CTX_free(context);
}

#if OPENSSL_VERSION_PREREQ(3, 5)
static void key_objects(void)
{
    static const char *const CIPHERS[] = {"AES-256-CBC", "AES-256-CTR", "AES-256-GCM", "AES-256-CFB", "ChaCha20"};
    static const char *const KINDS[] = {"AES", "GENERIC-SECRET"};
    for (size_t at = 0; at < 2 * sizeof CIPHERS / sizeof *CIPHERS; at++) {
        EVP_SKEY *object = EVP_SKEY_import_raw_key(NULL, KINDS[at % 2], key, sizeof key, NULL);
        EVP_CIPHER *cipher = EVP_CIPHER_fetch(NULL, CIPHERS[at / 2], NULL);
        EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
        REQUIRE(object != NULL);
        REQUIRE(EVP_CipherInit_SKEY(context, cipher, object, key, (size_t)EVP_CIPHER_get_iv_length(cipher), 1, NULL));
        agree(context, begin(CIPHERS[at / 2], "provider=default"));
    }
}
#endif

int main(int count, char **arguments)
{
    const char *name = count > 1 ? arguments[1] : "";
    if (strcmp(name, "own-uses") == 0) {
        own_uses();
    } else if (strcmp(name, "stream") == 0) {
        stream(NULL, false, false);
    } else if (strcmp(name, "confined") == 0 && count == 4) {
        stream(strcmp(arguments[2], "strictly") == 0 ? allow_only_what_is_needed : forbid_sockets,
               strcmp(arguments[3], "at-once") != 0, strcmp(arguments[3], "in-a-child") == 0);
    } else if (strcmp(name, "without-sockets") == 0) {
        forbid_sockets();
        REQUIRE(execvp(arguments[2], arguments + 2) == 0);
    } else if (strcmp(name, "without-mount") == 0) {
        CONFINE(SECCOMP_RET_ALLOW, ON(mount, SECCOMP_RET_KILL_PROCESS));
        REQUIRE(execvp(arguments[2], arguments + 2) == 0);
#if OPENSSL_VERSION_PREREQ(3, 5)
    } else if (strcmp(name, "key-objects") == 0) {
        key_objects();
#endif
    } else {
        fail("there is no such program");
    }
    return 0;
}
