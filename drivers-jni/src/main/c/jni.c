// The natives of org.juggle.board.impl.Drivers. They return a juggle_status and never throw; the
// Java side checks arguments and keeps each pointer alive and to one thread.
#include <jni.h>
#include <stdlib.h>

#include "icap.h"
#include "region.h"
#include "status.h"

#define NATIVE(type, name, ...)                                                                                \
    JNIEXPORT type JNICALL Java_org_juggle_board_impl_Drivers_##name(__attribute__((unused)) JNIEnv *env,      \
                                                                     __attribute__((unused)) jclass java_class, \
                                                                     __VA_ARGS__)

static void *pointer(jlong handle) { return (void *)(intptr_t)handle; }

// A value where there is one, otherwise the negative status.
static jlong value_or(int status, uint32_t value) { return status == JUGGLE_OK ? (jlong)value : status; }

static jobject view(JNIEnv *env, const struct juggle_buffer *buffer) {
    return (*env)->NewDirectByteBuffer(env, buffer->data, (jlong)buffer->size);
}

NATIVE(jstring, describe, jint status) { return (*env)->NewStringUTF(env, juggle_describe(status)); }

NATIVE(jlong, cycles, jlong handle) {
    struct juggle_bus *bus = pointer(handle);
    return (jlong)bus->cycles(bus);
}

NATIVE(jlong, nanos, jlong handle) {
    struct juggle_bus *bus = pointer(handle);
    return (jlong)bus->nanos(bus);
}

NATIVE(void, free, jlong handle) { free(pointer(handle)); }

NATIVE(jlong, openRegion, jlong handle, jlong window, jint interrupt, jlong bridge, jlong dma, jint dma_interrupt,
       jint buffer_bytes) {
    struct juggle_bus *bus = pointer(handle);
    struct juggle_region *region = malloc(sizeof *region);
    if (region == NULL) return 0;
    *region = (struct juggle_region){
        .window = (uint64_t)window,
        .interrupt = (unsigned)interrupt,
        .bridge = {.bus = bus, .base = (uint64_t)bridge},
        .dma = {.bus = bus, .base = (uint64_t)dma, .interrupt = (unsigned)dma_interrupt},
    };
    if (bus->allocate(bus, (size_t)buffer_bytes, &region->dma.to_device) != JUGGLE_OK ||
        bus->allocate(bus, (size_t)buffer_bytes, &region->dma.from_device) != JUGGLE_OK) {
        free(region);
        return 0;
    }
    return (jlong)(intptr_t)region;
}

NATIVE(jobject, buffer, jlong handle, jboolean to_device) {
    const struct juggle_region *region = pointer(handle);
    return view(env, to_device ? &region->dma.to_device : &region->dma.from_device);
}

NATIVE(jint, isolate, jlong region) { return juggle_region_isolate(pointer(region)); }

NATIVE(jint, connect, jlong handle) {
    const struct juggle_region *region = pointer(handle);
    return juggle_bridge_connect(&region->bridge);
}

NATIVE(jlong, read, jlong region, jint offset) {
    uint32_t value = 0;
    const int status = juggle_region_read(pointer(region), (uint32_t)offset, &value);
    return value_or(status, value);
}

NATIVE(jint, write, jlong region, jint offset, jint value) {
    return juggle_region_write(pointer(region), (uint32_t)offset, (uint32_t)value);
}

NATIVE(jint, await, jlong region, jint offset, jint mask, jint expected, jlong max_cycles) {
    return juggle_region_await(pointer(region), (uint32_t)offset, (uint32_t)mask, (uint32_t)expected,
                               (uint64_t)max_cycles);
}

NATIVE(jint, awaitInterrupt, jlong handle, jlong max_cycles) {
    const struct juggle_region *region = pointer(handle);
    return region->bridge.bus->await_interrupt(region->bridge.bus, region->interrupt, (uint64_t)max_cycles);
}

NATIVE(jlong, transfer, jlong region, jint send, jint capacity, jlong max_cycles) {
    uint32_t received = 0;
    const int status =
        juggle_region_transfer(pointer(region), (uint32_t)send, (uint32_t)capacity, (uint64_t)max_cycles, &received);
    return value_or(status, received);
}

NATIVE(jlong, openPort, jlong handle, jlong base, jlong dma, jint dma_interrupt, jint buffer_bytes) {
    struct juggle_bus *bus = pointer(handle);
    struct juggle_icap *icap = malloc(sizeof *icap);
    if (icap == NULL) return 0;
    *icap = (struct juggle_icap){
        .base = (uint64_t)base,
        .dma = {.bus = bus, .base = (uint64_t)dma, .interrupt = (unsigned)dma_interrupt},
    };
    if (bus->allocate(bus, (size_t)buffer_bytes, &icap->words) != JUGGLE_OK) {
        free(icap);
        return 0;
    }
    return (jlong)(intptr_t)icap;
}

NATIVE(jobject, portBuffer, jlong port) {
    const struct juggle_icap *icap = pointer(port);
    return view(env, &icap->words);
}

NATIVE(jint, beginLoad, jlong port) { return juggle_icap_begin(pointer(port)); }

NATIVE(jint, writeWords, jlong port, jint first, jint words) {
    return juggle_icap_write(pointer(port), (uint32_t)first, (uint32_t)words);
}

NATIVE(jint, endLoad, jlong port) { return juggle_icap_end(pointer(port)); }
