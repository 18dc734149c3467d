#include "preference.h"

#include <dlfcn.h>
#include <openssl/core_dispatch.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <string.h>

#include "settings.h"

/* Never unloaded: the only time to do so would be while OpenSSL frees its list of providers. */
static OSSL_PROVIDER *volatile default_provider;

struct properties {
    bool chooses_providers;
    char preferring_juggle[512];
};

static int ignore_provider(const OSSL_CORE_HANDLE *provider, void *properties)
{
    (void)provider;
    (void)properties;
    return 1;
}

static int note_properties(const char *text, void *into)
{
    struct properties *properties = into;
    int length = snprintf(properties->preferring_juggle, sizeof properties->preferring_juggle, "%s%s?provider=juggle",
                          text, *text == '\0' ? "" : ",");
    properties->chooses_providers =
        strstr(text, "provider") != NULL || length >= (int)sizeof properties->preferring_juggle;
    return 1;
}

/* A program may have its own copy of OpenSSL built in, whose objects this library's functions must not touch. */
static bool is_in_our_library(OSSL_FUNC_core_get_libctx_fn *function)
{
    Dl_info theirs, ours;
    return dladdr((void *)function, &theirs) && dladdr(OpenSSL_version(OPENSSL_VERSION), &ours)
        && theirs.dli_fbase == ours.dli_fbase;
}

static int note_default_context(OSSL_PROVIDER *provider, void *context)
{
    if (strcmp(OSSL_PROVIDER_get0_name(provider), "default") == 0) {
        *(void **)context = OSSL_PROVIDER_get0_provider_ctx(provider);
    }
    return 1;
}

void *prefer_juggle(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *core_functions)
{
    OSSL_FUNC_core_get_libctx_fn *get_library = NULL;
    OSSL_FUNC_provider_register_child_cb_fn *watch = NULL;
    OSSL_FUNC_provider_deregister_child_cb_fn *unwatch = NULL;
    for (const OSSL_DISPATCH *function = core_functions; function->function_id != 0; function++) {
        switch (function->function_id) {
        case OSSL_FUNC_CORE_GET_LIBCTX: get_library = OSSL_FUNC_core_get_libctx(function); break;
        case OSSL_FUNC_PROVIDER_REGISTER_CHILD_CB: watch = OSSL_FUNC_provider_register_child_cb(function); break;
        case OSSL_FUNC_PROVIDER_DEREGISTER_CHILD_CB: unwatch = OSSL_FUNC_provider_deregister_child_cb(function); break;
        default: break;
        }
    }
    /* Before OpenSSL 3.5, watching the default properties is the only way to read them. */
    struct properties properties = {false, "?provider=juggle"};
    if (get_library == NULL || watch == NULL || unwatch == NULL || !is_in_our_library(get_library)
        || !watch(core, ignore_provider, ignore_provider, note_properties, &properties)) {
        explain("this program has its own OpenSSL, so openssl.cnf must activate the default provider and prefer juggle");
        return NULL;
    }
    unwatch(core);
    OSSL_LIB_CTX *library = (OSSL_LIB_CTX *)get_library(core);
    if (EVP_default_properties_is_fips_enabled(library) || OSSL_PROVIDER_available(library, "fips")) {
        explain("this program uses the FIPS provider, so its choice of providers is left as it is");
        return NULL;
    }
    if (!OSSL_PROVIDER_available(library, "default")) {
        default_provider = OSSL_PROVIDER_load(library, "default");
    }
    if (!properties.chooses_providers) {
        EVP_set_default_properties(library, properties.preferring_juggle);
    }
    void *default_context = NULL;
    OSSL_PROVIDER_do_all(library, note_default_context, &default_context);
    return default_context;
}
