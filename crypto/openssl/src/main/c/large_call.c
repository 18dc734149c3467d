#include "large_call.h"

#include <openssl/core_names.h>
#include <openssl/params.h>
#include <string.h>

#include "channel.h"
#include "link.h"
#include "own_use.h"
#include "sandbox.h"
#include "tally.h"

/* OpenSSL checks a TLS record's end in constant time, and must see the longest padding, MAC and explicit IV there. */
enum { TLS_TAIL_BYTES = 256 + 64 + 16 };

/* What is left of a call. */
struct call {
    OSSL_FUNC_cipher_update_fn *own;
    bool is_raw;
    uint8_t *output;
    size_t room;
    const uint8_t *input;
    size_t bytes;
};

/* Where OpenSSL's context has come to. */
struct position {
    unsigned padded;
    unsigned keystream_used;
    uint8_t iv[MOST_BLOCK_BYTES];
    uint8_t first_iv[MOST_BLOCK_BYTES];
};

static void pass(struct call *call, size_t read, size_t written)
{
    call->input += read;
    call->bytes -= read;
    call->output += written;
    call->room -= written;
}

static bool give_to_openssl(struct context *context, struct call *call, size_t bytes)
{
    size_t written = 0;
    if (!call->own(context->own, call->output, &written, call->room, call->input, bytes)) {
        return false;
    }
    pass(call, bytes, written);
    return true;
}

static bool ask_position(const struct context *context, struct position *position)
{
    OSSL_PARAM params[] = {
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_PADDING, &position->padded),
        OSSL_PARAM_uint(OSSL_CIPHER_PARAM_NUM, &position->keystream_used),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_UPDATED_IV, position->iv, sizeof position->iv),
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_IV, position->first_iv, sizeof position->first_iv),
        OSSL_PARAM_END,
    };
    return context->functions->get_ctx_params(context->own, params);
}

static void add_to_counter(uint8_t counter[MOST_BLOCK_BYTES], size_t blocks)
{
    for (int at = MOST_BLOCK_BYTES - 1; at >= 0; at--, blocks >>= 8) {
        blocks += counter[at];
        counter[at] = (uint8_t)blocks;
    }
}

/* Runs whole blocks in pieces, until Juggle takes no more, and moves the IV on. Returns the bytes that are done. */
static size_t give_to_juggle(struct context *context, uint8_t iv[MOST_BLOCK_BYTES], const uint8_t *input,
                             uint8_t *output, size_t bytes)
{
    struct request request = {.kind = RUN, .transform = context->transform};
    size_t block = block_bytes(context);
    size_t done = 0;
    memcpy(request.key, context->key, sizeof request.key);
    context->has_used_link = true;
    while (done < bytes) {
        size_t piece = bytes - done < PIECE_BYTES ? bytes - done : PIECE_BYTES;
        if (!link_takes(context->transform.cipher, piece)) {
            break;
        }
        request.bytes = piece;
        memcpy(request.iv, iv, sizeof request.iv);
        struct progress progress = link_run(&request, block, input + done, output + done);
        done += progress.bytes;
        if (context->transform.mode == CTR) {
            add_to_counter(iv, progress.bytes / block);
        } else if (progress.bytes != 0) {
            memcpy(iv, context->decrypts ? progress.last_input : output + done - block, block);
        }
        if (progress.bytes < piece) {
            break;
        }
    }
    explicit_bzero(&request, sizeof request);
    return done;
}

static bool overlaps(const struct call *call)
{
    uintptr_t input = (uintptr_t)call->input;
    uintptr_t output = (uintptr_t)call->output;
    return input < output + call->bytes + MOST_BLOCK_BYTES && output < input + call->bytes;
}

/* An init with no key drops what waits in the context, and keeps the key and the parameters. */
static bool move_to(struct context *context, const struct position *position)
{
    bool has_iv = context->transform.mode != ECB;
    if (has_iv && !context->has_moved) {
        memcpy(context->first_iv, position->first_iv, sizeof context->first_iv);
        context->has_moved = true;
    }
    return context->functions->init[context->decrypts](context->own, NULL, 0, has_iv ? position->iv : NULL,
                                                       has_iv ? block_bytes(context) : 0, NULL);
}

/* Does the head and the middle, or less. Returns false only if OpenSSL has reported an error. */
static bool share_with_juggle(struct context *context, struct call *call)
{
    struct position position = {0};
    size_t block = block_bytes(context);
    if (!ask_position(context, &position)) {
        return false;
    }
    bool buffers = context->transform.mode != CTR && !context->is_for_tls;
    size_t begun = context->transform.mode == CTR ? position.keystream_used : buffers ? context->bytes_given % block : 0;
    /* Decryption holds a whole block back, which may turn out to be the padded one. */
    bool may_hold = buffers && context->decrypts && context->bytes_given != 0;
    size_t held = may_hold && position.padded && !call->is_raw ? block : 0;
    bool output_is_ahead = buffers && (begun != 0 || held != 0);
    if (begun >= block || (call->is_raw && buffers && (begun != 0 || may_hold))
        || (context->is_for_tls && (!position.padded || (context->decrypts && call->bytes % block != 0)))
        || (overlaps(call) && (call->input != call->output || output_is_ahead))) {
        return true;
    }
    size_t head = (block - begun) % block + (may_hold ? block : 0);
    if (head != 0 && !(give_to_openssl(context, call, head) && ask_position(context, &position))) {
        return false;
    }
    const uint8_t *start = call->input - held;
    size_t tail = context->is_for_tls ? TLS_TAIL_BYTES : buffers && context->decrypts && position.padded ? 1 : 0;
    size_t middle = (held + call->bytes - tail) / block * block;
    if (overlaps(call) && start != call->output) {
        return true;
    }
    size_t done = give_to_juggle(context, position.iv, start, call->output, middle);
    if (done != 0) {
        pass(call, done - held, done);
    }
    return done == 0 || move_to(context, &position);
}

static bool is_plain_operation(const struct context *context, const struct call *call)
{
    enum mode mode = context->transform.mode;
    return context->has_key && !context->is_unknown && (mode == ECB || context->has_iv)
        && (mode == CTR || context->transform.decrypt == context->decrypts)
        && (!context->is_for_tls || (mode == CBC && !call->is_raw && call->input == call->output))
        && call->input != NULL && call->output != NULL
        && call->room >= call->bytes + (mode == CTR || call->is_raw ? 0 : block_bytes(context));
}

static int run(struct context *context, struct call call, size_t *written)
{
    enum cipher cipher = context->transform.cipher;
    const uint8_t *output = call.output;
    bool stays = may_be_own_use(context, call.bytes, call.is_raw);
    size_t uncounted_bytes = context->uncounted_bytes;
    context->uncounted_bytes = stays ? call.bytes : 0;
    context->awaits_first_call = false;
    bool is_plain = !stays && is_plain_operation(context, &call);
    bool is_due = is_plain && tally_is_due(cipher);
    bool uses_link = (is_due || (is_plain && link_takes(cipher, call.bytes))) && sandbox_allows_link();
    is_due &= uses_link;
    if (is_due) {
        link_refresh();
    }
    if (uses_link && link_takes(cipher, call.bytes)) {
        context->is_unknown = !share_with_juggle(context, &call)
            || (call.bytes != 0 && !give_to_openssl(context, &call, call.bytes));
        *written = (size_t)(call.output - output);
        return !context->is_unknown;
    }
    int64_t start = is_due ? nanos_on(CLOCK_THREAD_CPUTIME_ID) : 0;
    int succeeded = call.own(context->own, call.output, written, call.room, call.input, call.bytes);
    if (is_plain) {
        tally_count(cipher, call.bytes);
        if (uncounted_bytes != 0) {
            tally_count(cipher, uncounted_bytes);
        }
    }
    if (is_due) {
        tally_timed(context->transform, call.bytes, nanos_on(CLOCK_THREAD_CPUTIME_ID) - start);
    }
    return succeeded;
}

int large_update(struct context *context, uint8_t *output, size_t *written, size_t room, const uint8_t *input,
                 size_t bytes)
{
    int succeeded = run(context, (struct call){context->own_update, false, output, room, input, bytes}, written);
    context->bytes_given += bytes;
    return succeeded;
}

int large_raw_call(struct context *context, uint8_t *output, size_t *written, size_t room, const uint8_t *input,
                   size_t bytes)
{
    return run(context, (struct call){context->functions->cipher, true, output, room, input, bytes}, written);
}
