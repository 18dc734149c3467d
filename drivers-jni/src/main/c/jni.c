// The natives of org.juggle.board.driver.Drivers. They return a juggle_status and never throw; the
// Java side checks arguments and keeps each pointer alive and to one thread.
#include <stdlib.h>
#include <string.h>

#include "icap.h"
#include "natives.h"
#include "region.h"
#include "status.h"

#define NATIVE(...) JUGGLE_NATIVE(driver_Drivers, __VA_ARGS__)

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

NATIVE(jlong, allocate, jint bytes) { return handle_of(malloc((size_t)bytes)); }

NATIVE(void, free, jlong handle) { free(pointer(handle)); }

NATIVE(jlong, peek, jlong handle, jlong address) {
    struct juggle_bus *bus = pointer(handle);
    uint32_t value = 0;
    const int status = bus->read(bus, (uint64_t)address, &value);
    return value_or(status, value);
}

NATIVE(jint, poke, jlong handle, jlong address, jint value) {
    struct juggle_bus *bus = pointer(handle);
    return bus->write(bus, (uint64_t)address, (uint32_t)value);
}

NATIVE(jlong, openRegion, jlong bus, jlong window, jint interrupt, jlong reset, jint reset_level) {
    struct juggle_region *region = malloc(sizeof *region);
    if (region == NULL) return 0;
    *region = (struct juggle_region){
        .bus = pointer(bus),
        .window = (uint64_t)window,
        .interrupt = (unsigned)interrupt,
        .reset = (uint64_t)reset,
        .reset_level = (uint32_t)reset_level,
    };
    return handle_of(region);
}

NATIVE(void, addBridge, jlong handle, jint kind, jlong base) {
    struct juggle_region *region = pointer(handle);
    region->bridges[region->bridge_count++] =
        (struct juggle_bridge){region->bus, (enum juggle_bridge_kind)kind, (uint64_t)base};
}

NATIVE(jint, addDma, jlong handle, jlong send_base, jlong receive_base, jint send_line, jint receive_line,
       jint buffer_bytes) {
    struct juggle_region *region = pointer(handle);
    struct juggle_bus *bus = region->bus;
    struct juggle_dma dma = {
        .bus = bus,
        .bases = {(uint64_t)send_base, (uint64_t)receive_base},
        .interrupts = {(unsigned)send_line, (unsigned)receive_line},
    };
    JUGGLE_TRY(bus->allocate(bus, (size_t)buffer_bytes, &dma.to_device));
    JUGGLE_TRY(bus->allocate(bus, (size_t)buffer_bytes, &dma.from_device));
    region->dma = dma;
    // An earlier process may have left its data there.
    region->used_bytes = (size_t)buffer_bytes;
    return JUGGLE_OK;
}

// In the order of org.juggle.board.driver.DmaArea.Kind.
static const struct juggle_buffer *area_of(jlong handle, jint kind) {
    const struct juggle_region *region = pointer(handle);
    return kind == 0 ? &region->dma.to_device : kind == 1 ? &region->dma.from_device : &region->memory.area;
}

NATIVE(jobject, area, jlong region, jint kind) { return view(env, area_of(region, kind)); }

NATIVE(jlong, areaAddress, jlong region, jint kind) { return (jlong)area_of(region, kind)->bus_address; }

NATIVE(jobject, viewOf, jlong address, jint bytes) { return (*env)->NewDirectByteBuffer(env, pointer(address), bytes); }

NATIVE(jlong, addressOf, jobject buffer) { return handle_of((*env)->GetDirectBufferAddress(env, buffer)); }

NATIVE(void, wipe, jlong address, jint bytes) { memset(pointer(address), 0, (size_t)bytes); }

NATIVE(jint, isolate, jlong region) { return juggle_region_isolate(pointer(region)); }

NATIVE(jint, connect, jlong region) { return juggle_region_connect(pointer(region)); }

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

NATIVE(jint, awaitInterrupt, jlong region, jlong max_cycles) {
    return juggle_region_await_interrupt(pointer(region), (uint64_t)max_cycles);
}

NATIVE(void, cancel, jlong region) { juggle_region_cancel(pointer(region)); }

NATIVE(jint, confirm, jlong region) { return juggle_region_confirm(pointer(region)); }

static struct juggle_packet packet(jlong address, jint bytes) {
    return (struct juggle_packet){(uint64_t)address, (uint32_t)bytes};
}

NATIVE(jlong, transfer, jlong region, jlong from, jint send, jlong to, jint capacity, jboolean until_full,
       jlong max_cycles) {
    uint32_t received = 0;
    const int status = juggle_region_transfer(pointer(region), packet(from, send), packet(to, capacity), until_full,
                                              (uint64_t)max_cycles, &received);
    return value_or(status, received);
}

NATIVE(jint, handOver, jlong region, jlong address, jint bytes, jboolean to_device) {
    return juggle_region_hand_over(pointer(region), packet(address, bytes),
                                   to_device ? JUGGLE_OWNER_DEVICE : JUGGLE_OWNER_CPU);
}

NATIVE(jint, begin, jlong region, jlong from, jint send, jlong to, jint capacity) {
    return juggle_region_begin(pointer(region), packet(from, send), packet(to, capacity));
}

NATIVE(jlong, end, jlong region, jlong max_cycles) {
    uint32_t received = 0;
    const int status = juggle_region_end(pointer(region), (uint64_t)max_cycles, &received);
    return value_or(status, received);
}

NATIVE(jint, stopDma, jlong region) { return juggle_dma_reset(&((struct juggle_region *)pointer(region))->dma); }

NATIVE(jlong, received, jlong handle) {
    const struct juggle_region *region = pointer(handle);
    uint32_t bytes = 0;
    const int status = juggle_dma_received(&region->dma, &bytes);
    return value_or(status, bytes);
}

static struct juggle_call_memory *memory_of(jlong region) { return &((struct juggle_region *)pointer(region))->memory; }

NATIVE(jint, addMemory, jlong handle, jlong guard, jint bytes) {
    struct juggle_region *region = pointer(handle);
    region->memory = (struct juggle_call_memory){.bus = region->bus, .guard = (uint64_t)guard};
    return juggle_memory_allocate(&region->memory, (size_t)bytes);
}

NATIVE(jlong, placeBuffer, jlong region, jint number, jint offset, jint bytes) {
    uint64_t address = 0;
    const int status =
        juggle_memory_place(memory_of(region), (unsigned)number, (uint32_t)offset, (uint32_t)bytes, &address);
    return status == JUGGLE_OK ? (jlong)address : status;
}

NATIVE(jint, openBuffers, jlong region, jint bytes, jint access) {
    return juggle_memory_open(memory_of(region), (size_t)bytes, (uint32_t)access);
}

NATIVE(jint, closeBuffers, jlong region, jint bytes) { return juggle_memory_close(memory_of(region), (size_t)bytes); }

NATIVE(jlong, examineGuard, jlong region) {
    uint32_t state = 0, address = 0;
    const int status = juggle_memory_examine(memory_of(region), &state, &address);
    return status == JUGGLE_OK ? (jlong)((uint64_t)(state & 0xF) << 32 | address) : status;
}

NATIVE(jlong, openPort, jlong handle, jlong base, jboolean lite, jlong dma, jint dma_line, jint buffer_bytes) {
    struct juggle_bus *bus = pointer(handle);
    const size_t bytes = (size_t)buffer_bytes;
    // Words that the CPU feeds to the port need no DMA memory, and follow the struct.
    struct juggle_icap *icap = malloc(sizeof *icap + (dma == 0 ? bytes : 0));
    if (icap == NULL) return 0;
    *icap = (struct juggle_icap){
        .base = (uint64_t)base,
        .dma = {.bus = bus, .bases = {(uint64_t)dma, 0}, .interrupts = {(unsigned)dma_line, (unsigned)dma_line}},
        .words = {.data = icap + 1, .size = bytes},
        .lite = lite,
    };
    if (dma != 0 && bus->allocate(bus, bytes, &icap->words) != JUGGLE_OK) {
        free(icap);
        return 0;
    }
    return handle_of(icap);
}

NATIVE(jobject, portBuffer, jlong port) {
    const struct juggle_icap *icap = pointer(port);
    return view(env, &icap->words);
}

NATIVE(jint, beginLoad, jlong port) { return juggle_icap_begin(pointer(port)); }

NATIVE(jint, writeWords, jlong port, jint first, jint words) {
    return juggle_icap_write(pointer(port), (uint32_t)first, (uint32_t)words);
}

NATIVE(jlong, readWord, jlong port) {
    uint32_t word = 0;
    const int status = juggle_icap_read(pointer(port), &word);
    return value_or(status, word);
}

NATIVE(jint, writeCommands, jlong port, jintArray array) {
    uint32_t words[16];
    const jsize count = (*env)->GetArrayLength(env, array);
    if ((size_t)count > sizeof words / sizeof *words) return JUGGLE_NO_MEMORY;
    (*env)->GetIntArrayRegion(env, array, 0, count, (jint *)words);
    return juggle_icap_command(pointer(port), words, (uint32_t)count);
}

NATIVE(jlong, endLoad, jlong port) {
    uint32_t outcome = 0;
    const int status = juggle_icap_end(pointer(port), &outcome);
    return value_or(status, outcome);
}
