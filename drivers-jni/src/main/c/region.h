// One region: its core's registers and streams, behind its bridge. Not thread-safe.
#ifndef JUGGLE_REGION_H
#define JUGGLE_REGION_H

#include "bridge.h"
#include "dma.h"

struct juggle_region {
    uint64_t window;
    unsigned interrupt;
    struct juggle_bridge bridge;
    struct juggle_dma dma;
    // How much of each DMA buffer has held data since it was last wiped.
    size_t used_bytes;
};

// From any state: isolates the core, holds it in reset, stops the DMA and wipes its buffers.
int juggle_region_isolate(struct juggle_region *region);

int juggle_region_read(struct juggle_region *region, uint32_t offset, uint32_t *value);

int juggle_region_write(struct juggle_region *region, uint32_t offset, uint32_t value);

int juggle_region_await(struct juggle_region *region, uint32_t offset, uint32_t mask, uint32_t expected,
                        uint64_t max_cycles);

int juggle_region_transfer(struct juggle_region *region, uint32_t send, uint32_t capacity, uint64_t max_cycles,
                           uint32_t *received);

#endif
