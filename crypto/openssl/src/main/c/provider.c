/* The entry of juggle.so. */
#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <pthread.h>

#include "algorithms.h"
#include "link.h"
#include "preference.h"
#include "sandbox.h"
#include "settings.h"
#include "tally.h"

/* The provider's context is that of the program's default provider, or else this. */
static char no_default_context;

static const OSSL_ALGORITHM *query(void *context, int operation, int *no_cache)
{
    *no_cache = 0;
    return algorithms_list(operation, context != &no_default_context);
}

static const OSSL_PARAM *gettable_params(void *context)
{
    static const OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };
    (void)context;
    return params;
}

static bool answer(OSSL_PARAM params[], const char *key, const char *text)
{
    OSSL_PARAM *param = OSSL_PARAM_locate(params, key);
    return param == NULL || OSSL_PARAM_set_utf8_ptr(param, text);
}

static int get_params(void *context, OSSL_PARAM params[])
{
    OSSL_PARAM *status = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);
    (void)context;
    return answer(params, OSSL_PROV_PARAM_NAME, "Juggle") && answer(params, OSSL_PROV_PARAM_VERSION, JUGGLE_VERSION)
        && answer(params, OSSL_PROV_PARAM_BUILDINFO, JUGGLE_VERSION) && (status == NULL || OSSL_PARAM_set_int(status, 1));
}

static void teardown(void *context)
{
    (void)context;
    tally_flush();
    algorithms_release();
}

/* A process may load the provider into several library contexts. The first load's settings hold for all. */
static bool prepare_process(const OSSL_CORE_HANDLE *core, const OSSL_DISPATCH *core_functions)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static bool prepared;
    while (core_functions->function_id != 0 && core_functions->function_id != OSSL_FUNC_CORE_GET_PARAMS) {
        core_functions++;
    }
    pthread_mutex_lock(&lock);
    if (!prepared && core_functions->function_id != 0
        && read_settings(core, OSSL_FUNC_core_get_params(core_functions))) {
        sandbox_prepare();
        prepared = link_prepare() && tally_prepare();
    }
    bool succeeded = prepared;
    pthread_mutex_unlock(&lock);
    return succeeded;
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *core,
                                                              const OSSL_DISPATCH *core_functions,
                                                              const OSSL_DISPATCH **functions, void **context)
{
    static const OSSL_DISPATCH provider_functions[] = {
        {OSSL_FUNC_PROVIDER_QUERY_OPERATION, (void (*)(void))query},
        {OSSL_FUNC_PROVIDER_GETTABLE_PARAMS, (void (*)(void))gettable_params},
        {OSSL_FUNC_PROVIDER_GET_PARAMS, (void (*)(void))get_params},
        {OSSL_FUNC_PROVIDER_TEARDOWN, (void (*)(void))teardown},
        {0, NULL},
    };
    if (!prepare_process(core, core_functions) || !algorithms_acquire()) {
        return 0;
    }
    *functions = provider_functions;
    void *default_context = prefer_juggle(core, core_functions);
    *context = default_context != NULL ? default_context : &no_default_context;
    return 1;
}
