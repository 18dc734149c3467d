// How the virtual board talks to the compiled core inside a virtual bitstream.
// Users store such bitstreams, so this layout never changes: a new one gets a new symbol.
#ifndef JUGGLE_MODEL_H
#define JUGGLE_MODEL_H

#include <stddef.h>
#include <stdint.h>

#define JUGGLE_MODEL_SYMBOL "juggle_model_v1"
#define JUGGLE_MODEL_2_SYMBOL "juggle_model_v2"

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

// The second layout adds the memory port, and what a core has to say.
struct juggle_memory_inputs {
    uint64_t rdata;
    uint8_t arready, rlast, rvalid, awready, wready, bvalid;
    uint8_t unused[2];
};

struct juggle_memory_outputs {
    uint64_t wdata;
    uint32_t araddr, awaddr;
    uint8_t arlen, arsize, arburst, arvalid, rready;
    uint8_t awlen, awsize, awburst, awvalid, wstrb, wlast, wvalid, bready;
    uint8_t unused[3];
};

struct juggle_pins_in {
    struct juggle_socket_inputs socket;
    struct juggle_memory_inputs memory;
};

struct juggle_pins_out {
    struct juggle_socket_outputs socket;
    struct juggle_memory_outputs memory;
};

struct juggle_listener {
    void *self;
    // A line of $display or of an assertion.
    void (*says)(void *self, const char *line);
    // The simulation cannot go on, and the core does nothing from now on.
    void (*stops)(void *self, const char *why);
    // VCD text. After `trace` it is the declarations, and after each cycle the changes.
    void (*traces)(void *self, const char *text, size_t size);
};

struct juggle_model_2 {
    int has_memory_port;
    // The listener outlives the core.
    void *(*create)(const struct juggle_listener *listener);
    void (*destroy)(void *core);
    // As in the first layout. `now` is the board's cycle.
    int (*cycle)(void *core, uint64_t now, const struct juggle_pins_in *in, struct juggle_pins_out *out);
    // Does nothing if the core was built without its inner signals.
    void (*trace)(void *core, int on);
};

#endif
