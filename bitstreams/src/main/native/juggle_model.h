// How the virtual board talks to the compiled core inside a virtual bitstream.
// Users store such bitstreams, so this layout never changes: a new one gets a new symbol.
#ifndef JUGGLE_MODEL_H
#define JUGGLE_MODEL_H

#include <stdint.h>

#define JUGGLE_MODEL_SYMBOL "juggle_model_v1"

// What the static design drives. Neither struct has padding, so memcmp compares them.
struct juggle_socket_inputs {
    uint64_t tdata;
    uint32_t wdata;
    uint16_t addr;
    uint8_t resetn, wstrb, awvalid, wvalid, bready, arvalid, rready;
    uint8_t tkeep, tlast, tvalid, tready;
    uint8_t unused[7];
};

// What the core drives.
struct juggle_socket_outputs {
    uint64_t tdata;
    uint32_t rdata;
    uint8_t awready, wready, bresp, bvalid, arready, rresp, rvalid;
    uint8_t tkeep, tlast, tvalid, tready;
    uint8_t irq;
};

struct juggle_model {
    void *(*create)(void);
    void (*destroy)(void *core);
    // Applies the inputs, gives the outputs as they stand before the clock edge, and takes the edge.
    // Returns 1 once the core is at rest: it will not change until its inputs do.
    int (*cycle)(void *core, const struct juggle_socket_inputs *in, struct juggle_socket_outputs *out);
};

#endif
