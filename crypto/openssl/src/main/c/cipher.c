#include "cipher.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>

#include "large_call.h"
#include "link.h"
#include "settings.h"

void *cipher_new(const struct own_cipher *functions, enum cipher cipher, enum mode mode)
{
    struct context *context = OPENSSL_malloc(sizeof *context);
    if (context == NULL) {
        return NULL;
    }
    *context = (struct context){
        .own = functions->newctx(functions->provider),
        .own_update = functions->update,
        .functions = functions,
        .transform = {.cipher = (uint8_t)cipher, .mode = (uint8_t)mode},
    };
    if (context->own == NULL) {
        OPENSSL_free(context);
        return NULL;
    }
    return context;
}

static void *duplicate(void *handle)
{
    const struct context *context = handle;
    struct context *copy = context->functions->dupctx == NULL ? NULL : OPENSSL_memdup(context, sizeof *context);
    if (copy != NULL && (copy->own = context->functions->dupctx(context->own)) == NULL) {
        OPENSSL_clear_free(copy, sizeof *copy);
        return NULL;
    }
    return copy;
}

static void release(void *handle)
{
    struct context *context = handle;
    if (context != NULL) {
        if (context->has_used_link) {
            link_forget();
        }
        context->functions->freectx(context->own);
        OPENSSL_clear_free(context, sizeof *context);
    }
}

static void note_params(struct context *context, const OSSL_PARAM params[])
{
    for (const OSSL_PARAM *param = params; param != NULL && param->key != NULL; param++) {
        size_t value;
        if (strcmp(param->key, OSSL_CIPHER_PARAM_TLS_VERSION) == 0) {
            context->is_unknown |= !OSSL_PARAM_get_size_t(param, &value) || context->bytes_given != 0;
            context->is_for_tls = context->is_unknown || value != 0;
        } else if (strcmp(param->key, OSSL_CIPHER_PARAM_PADDING) == 0) {
            context->is_unknown |= context->decrypts && context->bytes_given != 0;
        } else if (strcmp(param->key, OSSL_CIPHER_PARAM_KEYLEN) == 0) {
            context->has_key &= OSSL_PARAM_get_size_t(param, &value) && value == context->transform.key_bytes;
        }
    }
}

static int begin(struct context *context, bool decrypts, const uint8_t *key, size_t key_bytes, const uint8_t *iv,
                 size_t iv_bytes, const OSSL_PARAM params[])
{
    /* Given no IV, CBC starts again from its first. */
    if (iv == NULL && context->has_moved && context->transform.mode == CBC) {
        iv = context->first_iv;
        iv_bytes = block_bytes(context);
    }
    int succeeded = context->functions->init[decrypts](context->own, key, key_bytes, iv, iv_bytes, params);
    context->decrypts = decrypts;
    context->bytes_given = 0;
    context->uncounted_bytes = 0;
    context->awaits_first_call = true;
    context->is_unknown = !succeeded;
    if (iv != NULL) {
        context->has_iv = succeeded;
        context->has_moved = false;
    }
    if (key != NULL) {
        explicit_bzero(context->key, sizeof context->key);
        context->was_keyed_before_iv |= !context->has_iv;
        context->has_key = succeeded && key_bytes <= sizeof context->key;
        if (context->has_key) {
            memcpy(context->key, key, key_bytes);
            context->transform.key_bytes = (uint8_t)key_bytes;
            context->transform.decrypt = decrypts;
        }
    }
    note_params(context, params);
    return succeeded;
}

static int begin_encrypting(void *handle, const uint8_t *key, size_t key_bytes, const uint8_t *iv, size_t iv_bytes,
                            const OSSL_PARAM params[])
{
    return begin(handle, false, key, key_bytes, iv, iv_bytes, params);
}

static int begin_decrypting(void *handle, const uint8_t *key, size_t key_bytes, const uint8_t *iv, size_t iv_bytes,
                            const OSSL_PARAM params[])
{
    return begin(handle, true, key, key_bytes, iv, iv_bytes, params);
}

static int update(void *handle, uint8_t *output, size_t *written, size_t room, const uint8_t *input, size_t bytes)
{
    struct context *context = handle;
    if (bytes >= settings.smallest_call) {
        return large_update(context, output, written, room, input, bytes);
    }
    context->bytes_given += bytes;
    return context->own_update(context->own, output, written, room, input, bytes);
}

/* EVP_Cipher: whole blocks, past the padding and whatever waits for it. */
static int transform_raw(void *handle, uint8_t *output, size_t *written, size_t room, const uint8_t *input,
                         size_t bytes)
{
    struct context *context = handle;
    return bytes >= settings.smallest_call
        ? large_raw_call(context, output, written, room, input, bytes)
        : context->functions->cipher(context->own, output, written, room, input, bytes);
}

static int finish(void *handle, uint8_t *output, size_t *written, size_t room)
{
    struct context *context = handle;
    int succeeded = context->functions->final(context->own, output, written, room);
    context->bytes_given = 0;
    context->is_unknown |= !succeeded;
    return succeeded;
}

static int get_params(void *handle, OSSL_PARAM params[])
{
    struct context *context = handle;
    if (!context->functions->get_ctx_params(context->own, params)) {
        return 0;
    }
    OSSL_PARAM *iv = context->has_moved ? OSSL_PARAM_locate(params, OSSL_CIPHER_PARAM_IV) : NULL;
    return iv == NULL
        || (iv->data_type == OSSL_PARAM_OCTET_PTR
                ? OSSL_PARAM_set_octet_ptr(iv, context->first_iv, block_bytes(context))
                : OSSL_PARAM_set_octet_string(iv, context->first_iv, block_bytes(context)));
}

static int set_params(void *handle, const OSSL_PARAM params[])
{
    struct context *context = handle;
    int succeeded = context->functions->set_ctx_params(context->own, params);
    note_params(context, params);
    context->is_unknown |= !succeeded;
    return succeeded;
}

const OSSL_DISPATCH cipher_functions[] = {
    {OSSL_FUNC_CIPHER_DUPCTX, (void (*)(void))duplicate},
    {OSSL_FUNC_CIPHER_FREECTX, (void (*)(void))release},
    {OSSL_FUNC_CIPHER_ENCRYPT_INIT, (void (*)(void))begin_encrypting},
    {OSSL_FUNC_CIPHER_DECRYPT_INIT, (void (*)(void))begin_decrypting},
    {OSSL_FUNC_CIPHER_UPDATE, (void (*)(void))update},
    {OSSL_FUNC_CIPHER_CIPHER, (void (*)(void))transform_raw},
    {OSSL_FUNC_CIPHER_FINAL, (void (*)(void))finish},
    {OSSL_FUNC_CIPHER_GET_CTX_PARAMS, (void (*)(void))get_params},
    {OSSL_FUNC_CIPHER_SET_CTX_PARAMS, (void (*)(void))set_params},
    {0, NULL},
};
