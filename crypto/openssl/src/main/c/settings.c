#include "settings.h"

#include <errno.h>
#include <openssl/params.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

struct settings settings;

static bool read_number(const char *name, const char *text, long least, long most, long *number)
{
    char *end;
    *number = strtol(text, &end, 10);
    if (*end != '\0' || *number < least || *number > most) {
        fprintf(stderr, "juggle.so: %s is '%s', and must be a number from %ld to %ld\n", name, text, least, most);
        return false;
    }
    return true;
}

static const char *environment_or(const char *variable, const char *configured)
{
    const char *value = secure_getenv(variable);
    return value != NULL && *value != '\0' ? value : configured;
}

bool read_settings(const OSSL_CORE_HANDLE *core, OSSL_FUNC_core_get_params_fn *get_params)
{
    const char *socket = "";
    const char *name = program_invocation_short_name;
    const char *smallest_call = "4096";
    const char *deadline = "2000";
    const char *trust = "0";
    OSSL_PARAM section[] = {
        OSSL_PARAM_utf8_ptr("socket", &socket, 0),
        OSSL_PARAM_utf8_ptr("name", &name, 0),
        OSSL_PARAM_utf8_ptr("smallest_call", &smallest_call, 0),
        OSSL_PARAM_utf8_ptr("deadline_ms", &deadline, 0),
        OSSL_PARAM_utf8_ptr("trust_seccomp", &trust, 0),
        OSSL_PARAM_END,
    };
    long bytes, millis, trusts;
    if (!get_params(core, section) || !read_number("smallest_call", smallest_call, 1024, 1L << 30, &bytes)
        || !read_number("deadline_ms", deadline, 1, 600000, &millis)
        || !read_number("trust_seccomp", environment_or("JUGGLE_TRUST_SECCOMP", trust), 0, 1, &trusts)) {
        return false;
    }
    socket = environment_or("JUGGLE_SOCKET", socket);
    if (strlen(socket) >= sizeof settings.address.sun_path) {
        fprintf(stderr, "juggle.so: a socket's path has at most %zu bytes, and this is longer: %s\n",
                sizeof settings.address.sun_path - 1, socket);
        return false;
    }
    settings = (struct settings){
        .smallest_call = *socket == '\0' ? SIZE_MAX : (size_t)bytes,
        .deadline_millis = (int)millis,
        .verbose = environment_or("JUGGLE_VERBOSE", NULL) != NULL,
        .trusts_seccomp = trusts != 0,
        .address.sun_family = AF_UNIX,
    };
    strcpy(settings.address.sun_path, socket);
    snprintf(settings.name, sizeof settings.name, "%s", environment_or("JUGGLE_CONSUMER", name));
    if (*socket == '\0') {
        explain("neither JUGGLE_SOCKET nor openssl.cnf names a socket, so OpenSSL does all the work");
    }
    return true;
}

void explain(const char *format, ...)
{
    if (settings.verbose) {
        char line[512];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line, sizeof line, format, arguments);
        va_end(arguments);
        fprintf(stderr, "juggle.so: %s\n", line);
    }
}
