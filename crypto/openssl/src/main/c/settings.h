/* What the environment and the provider's section of openssl.cnf say. One set serves the whole process. */
#ifndef JUGGLE_SETTINGS_H
#define JUGGLE_SETTINGS_H

#include <openssl/core_dispatch.h>
#include <stdbool.h>
#include <sys/un.h>

#include "protocol.h"

struct settings {
    /* SIZE_MAX if no socket is named. */
    size_t smallest_call;
    int deadline_millis;
    bool verbose;
    /* The filters that the program was started under allow what the link does. */
    bool trusts_seccomp;
    struct sockaddr_un address;
    char name[NAME_BYTES];
};

extern struct settings settings;

/* Returns false, with the cause on standard error, if a value is wrong. */
bool read_settings(const OSSL_CORE_HANDLE *core, OSSL_FUNC_core_get_params_fn *get_params);

/* Writes a line to standard error, if that has been asked for. */
void explain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
