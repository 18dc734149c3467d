// One region: its core's registers and streams, behind its bridges. Only cancelling is thread-safe.
#ifndef JUGGLE_REGION_H
#define JUGGLE_REGION_H

#include "bridge.h"
#include "call_memory.h"
#include "dma.h"

enum { JUGGLE_MAX_BRIDGES = 4 };

struct juggle_region {
    struct juggle_bus *bus;
    uint64_t window;
    unsigned interrupt;
    // Isolated in this order, and connected in the reverse.
    struct juggle_bridge bridges[JUGGLE_MAX_BRIDGES];
    unsigned bridge_count;
    // A register whose bit 0 resets the core, where no bridge does; otherwise 0.
    uint64_t reset;
    uint32_t reset_level;
    // The cycle by which the core was last put into reset.
    uint64_t reset_since;
    // Without streams its bases are 0.
    struct juggle_dma dma;
    // How much of each DMA buffer may have held data since it was last wiped.
    size_t used_bytes;
    struct juggle_call_memory memory;
    int connected;
    int cancelled;
};

// From any state: isolates the core, holds it in reset, stops the DMA and wipes its buffers.
// A step that fails does not keep the others from being tried.
int juggle_region_isolate(struct juggle_region *region);
int juggle_region_connect(struct juggle_region *region);

// Ends the wait under way, and every later one until the region is next isolated.
void juggle_region_cancel(struct juggle_region *region);

int juggle_region_read(struct juggle_region *region, uint32_t offset, uint32_t *value);
int juggle_region_write(struct juggle_region *region, uint32_t offset, uint32_t value);
int juggle_region_await(struct juggle_region *region, uint32_t offset, uint32_t mask, uint32_t expected,
                        uint64_t max_cycles);
int juggle_region_await_interrupt(struct juggle_region *region, uint64_t max_cycles);

// On a bus that hides errors a write is not checked, as whatever next comes from the core shows whether it arrived.
// This checks the writes that nothing has followed.
int juggle_region_confirm(const struct juggle_region *region);

// One side of a transfer, in the region's DMA memory or in a board buffer.
struct juggle_packet {
    uint64_t address;
    uint32_t bytes;
};

// With `until_full`, as juggle_dma_fill.
int juggle_region_transfer(struct juggle_region *region, struct juggle_packet send, struct juggle_packet answer,
                           int until_full, uint64_t max_cycles, uint32_t *received);

// The steps of a stream's transfer, for a caller that works on other packets meanwhile. Two may be under way.
int juggle_region_hand_over(struct juggle_region *region, struct juggle_packet packet, enum juggle_owner to);
int juggle_region_begin(struct juggle_region *region, struct juggle_packet send, struct juggle_packet answer);
int juggle_region_end(struct juggle_region *region, uint64_t max_cycles, uint32_t *received);

#endif
