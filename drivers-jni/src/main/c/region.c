#include "region.h"

#include <string.h>

#include "status.h"

// What a co-module's build has shown to be enough for a core to forget.
enum { RESET_CYCLES = 300 };

static int wipe(const struct juggle_region *region, const struct juggle_buffer *buffer) {
    memset(buffer->data, 0, region->used_bytes);
    // Or only the cache would be wiped, and the memory keep the data.
    return region->bus->hand_over(region->bus, buffer, region->used_bytes, JUGGLE_OWNER_DEVICE);
}

static int set_reset(const struct juggle_region *region, uint32_t level) {
    if (region->reset == 0) return JUGGLE_OK;
    JUGGLE_TRY(region->bus->write(region->bus, region->reset, level));
    // A write is posted, and this read cannot pass it.
    uint32_t ignored;
    return region->bus->read(region->bus, region->reset, &ignored);
}

int juggle_region_isolate(struct juggle_region *region) {
    int status = JUGGLE_OK;
    region->connected = 0;
    __atomic_store_n(&region->cancelled, 0, __ATOMIC_RELAXED);
    for (unsigned index = 0; index < region->bridge_count; index++) {
        juggle_keep_first(&status, juggle_bridge_isolate(&region->bridges[index]));
    }
    juggle_keep_first(&status, set_reset(region, region->reset_level));
    region->reset_since = region->bus->cycles(region->bus);
    if (juggle_dma_exists(&region->dma)) {
        juggle_keep_first(&status, juggle_dma_reset(&region->dma));
        juggle_keep_first(&status, wipe(region, &region->dma.to_device));
        juggle_keep_first(&status, wipe(region, &region->dma.from_device));
    }
    juggle_keep_first(&status, juggle_memory_wipe(&region->memory));
    // A DMA that did not stop may write again, so the next attempt wipes as much.
    if (status == JUGGLE_OK) region->used_bytes = region->memory.used_bytes = 0;
    return status;
}

void juggle_region_cancel(struct juggle_region *region) { __atomic_store_n(&region->cancelled, 1, __ATOMIC_RELAXED); }

static struct juggle_deadline within(const struct juggle_region *region, uint64_t max_cycles) {
    return (struct juggle_deadline){max_cycles, &region->cancelled};
}

// It reads a register meanwhile, as a simulated clock runs only then. Each read takes a cycle at least.
static int finish_reset(const struct juggle_region *region) {
    const uint64_t harmless = region->bridge_count != 0 ? region->bridges[0].base : region->reset;
    for (unsigned reads = 0; harmless != 0 && reads < RESET_CYCLES; reads++) {
        if (region->bus->cycles(region->bus) - region->reset_since >= RESET_CYCLES) break;
        uint32_t ignored;
        JUGGLE_TRY(region->bus->read(region->bus, harmless, &ignored));
    }
    return JUGGLE_OK;
}

int juggle_region_connect(struct juggle_region *region) {
    JUGGLE_TRY(finish_reset(region));
    JUGGLE_TRY(set_reset(region, !region->reset_level));
    for (unsigned index = region->bridge_count; index-- != 0;) {
        JUGGLE_TRY(juggle_bridge_connect(&region->bridges[index]));
    }
    region->connected = 1;
    return JUGGLE_OK;
}

// Behind one of Xilinx's bridges, touching an isolated core would hang the bus or kill the process.
static int before_access(const struct juggle_region *region) {
    return region->bus->hides_errors && !region->connected ? JUGGLE_BUS_ERROR : JUGGLE_OK;
}

static int ask_bridges(const struct juggle_region *region) {
    for (unsigned index = 0; index < region->bridge_count; index++) {
        JUGGLE_TRY(juggle_bridge_verdict(&region->bridges[index]));
    }
    return JUGGLE_OK;
}

int juggle_region_confirm(const struct juggle_region *region) {
    return region->bus->hides_errors ? ask_bridges(region) : JUGGLE_OK;
}

// A bridge that has cut its core off stays so. It then answers each read with zero, and swallows the stream. So
// anything else that comes from the core vouches for every access before it, and the bridge need not be asked.
static int after_access(const struct juggle_region *region, int status, int is_in_doubt) {
    if (status == JUGGLE_BUS_ERROR || (region->bus->hides_errors && (status != JUGGLE_OK || is_in_doubt))) {
        JUGGLE_TRY(ask_bridges(region));
    }
    return status;
}

int juggle_region_read(struct juggle_region *region, uint32_t offset, uint32_t *value) {
    JUGGLE_TRY(before_access(region));
    const int status = region->bus->read(region->bus, region->window + offset, value);
    return after_access(region, status, *value == 0);
}

int juggle_region_write(struct juggle_region *region, uint32_t offset, uint32_t value) {
    JUGGLE_TRY(before_access(region));
    return after_access(region, region->bus->write(region->bus, region->window + offset, value), 0);
}

int juggle_region_await(struct juggle_region *region, uint32_t offset, uint32_t mask, uint32_t expected,
                        uint64_t max_cycles) {
    JUGGLE_TRY(before_access(region));
    const int status = juggle_poll_until(region->bus, region->window + offset, mask, expected,
                                         within(region, max_cycles), JUGGLE_TIMEOUT);
    return after_access(region, status, expected == 0);
}

int juggle_region_await_interrupt(struct juggle_region *region, uint64_t max_cycles) {
    const int status = region->bus->await_interrupt(region->bus, region->interrupt, within(region, max_cycles));
    return status == JUGGLE_TIMEOUT ? after_access(region, status, 0) : status;
}

// Whether the address is in the buffer. If so, `used` then covers the bytes from there on.
static int note_use(const struct juggle_buffer *buffer, uint64_t address, size_t bytes, size_t *used) {
    const uint64_t offset = address - buffer->bus_address;
    if (offset >= buffer->size) return 0;
    if (offset + bytes > *used) *used = (size_t)offset + bytes;
    return 1;
}

// The region's memory from this address on, which is then wiped with the region. Of other memory it has no `data`.
static struct juggle_buffer use(struct juggle_region *region, uint64_t address, size_t bytes) {
    const struct juggle_buffer *owned[] = {&region->dma.to_device, &region->dma.from_device, &region->memory.area};
    size_t *used[] = {&region->used_bytes, &region->used_bytes, &region->memory.used_bytes};
    for (unsigned index = 0; index < sizeof owned / sizeof *owned; index++) {
        if (note_use(owned[index], address, bytes, used[index])) {
            return juggle_buffer_from(*owned[index], (size_t)(address - owned[index]->bus_address));
        }
    }
    return (struct juggle_buffer){NULL, address, bytes};
}

int juggle_region_transfer(struct juggle_region *region, struct juggle_packet send, struct juggle_packet answer,
                           int until_full, uint64_t max_cycles, uint32_t *received) {
    JUGGLE_TRY(before_access(region));
    struct juggle_dma *dma = &region->dma;
    const struct juggle_buffer to_device = dma->to_device, from_device = dma->from_device;
    const struct juggle_buffer sent = use(region, send.address, send.bytes);
    const size_t used_before = region->memory.used_bytes;
    dma->from_device = use(region, answer.address, answer.bytes + (until_full ? sizeof(uint64_t) : 0));
    dma->to_device = sent;
    *received = answer.bytes;
    const struct juggle_deadline deadline = within(region, max_cycles);
    const int status = until_full ? juggle_dma_fill(dma, send.bytes, answer.bytes, deadline)
                                  : juggle_dma_transfer(dma, send.bytes, answer.bytes, deadline, received);
    dma->to_device = to_device;
    dma->from_device = from_device;
    // An answer that ends at tlast is given far more room than it takes, and only what it took needs wiping.
    if (status == JUGGLE_OK && !until_full) {
        region->memory.used_bytes = used_before;
        use(region, answer.address, *received);
    }
    return after_access(region, status, answer.bytes == 0);
}

int juggle_region_hand_over(struct juggle_region *region, struct juggle_packet packet, enum juggle_owner to) {
    const struct juggle_buffer buffer = use(region, packet.address, packet.bytes);
    return region->bus->hand_over(region->bus, &buffer, packet.bytes, to);
}

int juggle_region_begin(struct juggle_region *region, struct juggle_packet send, struct juggle_packet answer) {
    JUGGLE_TRY(before_access(region));
    const struct juggle_transfer transfer = {send.address, answer.address, send.bytes, answer.bytes};
    return juggle_dma_begin(&region->dma, transfer);
}

int juggle_region_end(struct juggle_region *region, uint64_t max_cycles, uint32_t *received) {
    const int status = juggle_dma_end(&region->dma, within(region, max_cycles), received);
    return after_access(region, status, *received == 0);
}
