// Drives a DMA with the registers of AXI DMA's direct mode (rtl/static/dma.v).
#ifndef JUGGLE_DMA_H
#define JUGGLE_DMA_H

#include "bus.h"

// A packet out and a packet in. Either count may be zero.
struct juggle_transfer {
    uint64_t from, to;
    uint32_t send, capacity;
};

// Juggle's DMA takes a transfer while another runs. For Xilinx's, the driver holds it back.
enum juggle_queue { JUGGLE_QUEUE_UNKNOWN, JUGGLE_QUEUE_IN_DMA, JUGGLE_QUEUE_IN_DRIVER };

struct juggle_dma {
    struct juggle_bus *bus;
    // The registers of each direction's DMA, sending first: one DMA, two, or 0 for a direction that has none.
    uint64_t bases[2];
    // The line of each direction, sending first. With JUGGLE_NO_LINE the DMA is polled.
    unsigned interrupts[2];
    struct juggle_buffer to_device;
    struct juggle_buffer from_device;
    // What each direction's control register and upper address word hold, to save writing them again.
    uint32_t controls[2], high_addresses[2];
    // The transfers of a stream that have been begun and not ended, the oldest first.
    struct juggle_transfer begun[2];
    unsigned begun_count;
    enum juggle_queue queue;
    // Whether the core has taken longer than its DMA since the last reset, so that only short transfers are polled.
    int is_slow;
    // Until then short transfers are not polled, so that the first self-test finds a line that is not wired.
    int has_interrupted[2];
};

static inline int juggle_dma_exists(const struct juggle_dma *dma) { return (dma->bases[0] | dma->bases[1]) != 0; }

// Stops whatever is under way, clears errors and drains the incoming stream.
int juggle_dma_reset(struct juggle_dma *dma);

// Sends `send` bytes of to_device as one packet, and takes a packet of at most `capacity` bytes
// into from_device. Either count may be zero. After a failure the DMA needs a reset.
int juggle_dma_transfer(struct juggle_dma *dma, uint32_t send, uint32_t capacity, struct juggle_deadline deadline,
                        uint32_t *received);

// The same, but takes packets until `capacity` bytes have come, of which the last needs no tlast. from_device must
// have 64 bytes more than that.
int juggle_dma_fill(struct juggle_dma *dma, uint32_t send, uint32_t capacity, struct juggle_deadline deadline);

// For a stream, whose answers fill their room. A second transfer may begin before the first has ended, and ending
// waits for the oldest. They leave the caches to their caller. After an answer that is short, the DMA needs a reset.
int juggle_dma_begin(struct juggle_dma *dma, struct juggle_transfer transfer);
int juggle_dma_end(struct juggle_dma *dma, struct juggle_deadline deadline, uint32_t *received);

// The length register of receiving. Juggle's DMA counts there as it goes.
int juggle_dma_received(const struct juggle_dma *dma, uint32_t *bytes);

#endif
