// The bottom layer: all that differs between a real board and the virtual one.
#ifndef JUGGLE_BUS_H
#define JUGGLE_BUS_H

#include <stddef.h>
#include <stdint.h>

enum juggle_status {
    JUGGLE_OK = 0,
    JUGGLE_BUS_ERROR = -1,
    JUGGLE_TIMEOUT = -2,
    JUGGLE_NO_MEMORY = -3,
    JUGGLE_CORE_SILENT = -4,
    JUGGLE_BRIDGE_STUCK = -5,
    JUGGLE_DMA_STUCK = -6,
    JUGGLE_DMA_ERROR = -7,
    JUGGLE_DMA_OVERFLOW = -8,
    JUGGLE_DMA_TIMEOUT = -9,
    JUGGLE_COMPLETION_LOST = -10,
    JUGGLE_PORT_STALLED = -11,
    JUGGLE_FABRIC_LOST = -12,
    JUGGLE_GPIO_FAILED = -13,
    JUGGLE_SYNC_FAILED = -14,
    JUGGLE_INTERRUPT_FAILED = -15,
    JUGGLE_CANCELLED = -16,
    JUGGLE_SIMULATOR_FAILED = -17,
    JUGGLE_DEVICE_GONE = -18,
    JUGGLE_DMA_SHORT = -29,
    JUGGLE_NO_MEMORY_PORT = -30,
    JUGGLE_MEMORY_FAULT = -31,
    JUGGLE_MEMORY_BUSY = -32,
};

// Stands for an interrupt that is not wired.
#define JUGGLE_NO_LINE (~0U)

// Memory that both the CPU and a DMA reach. It lives as long as its bus.
struct juggle_buffer {
    void *data;
    uint64_t bus_address;
    size_t size;
};

static inline struct juggle_buffer juggle_buffer_from(struct juggle_buffer whole, size_t offset) {
    const struct juggle_buffer rest = {(char *)whole.data + offset, whole.bus_address + offset, whole.size - offset};
    return rest;
}

enum juggle_owner { JUGGLE_OWNER_CPU, JUGGLE_OWNER_DEVICE };

// How long a wait may last.
struct juggle_deadline {
    uint64_t cycles;
    // Another thread may set this, which ends the wait with JUGGLE_CANCELLED. May be null.
    const int *cancelled;
};

static inline int juggle_is_cancelled(struct juggle_deadline deadline) {
    return deadline.cancelled != NULL && __atomic_load_n(deadline.cancelled, __ATOMIC_RELAXED);
}

// Every operation is thread-safe and returns within a bound.
struct juggle_bus {
    int (*read)(struct juggle_bus *bus, uint64_t address, uint32_t *value);
    int (*write)(struct juggle_bus *bus, uint64_t address, uint32_t value);
    // Returns once the line is high, or JUGGLE_TIMEOUT.
    int (*await_interrupt)(struct juggle_bus *bus, unsigned line, struct juggle_deadline deadline);
    // Fabric cycles since the board came up. Deadlines are counted in these.
    uint64_t (*cycles)(struct juggle_bus *bus);
    // The board's clock in nanoseconds, from an arbitrary origin.
    uint64_t (*nanos)(struct juggle_bus *bus);
    int (*allocate)(struct juggle_bus *bus, size_t size, struct juggle_buffer *buffer);
    // Hands the first `size` bytes over, flushing or invalidating caches where that is needed.
    int (*hand_over)(struct juggle_bus *bus, const struct juggle_buffer *buffer, size_t size, enum juggle_owner to);
    // Called between two looks of a poll, so that a long one need not hold a CPU. May be null.
    void (*pause)(struct juggle_bus *bus, uint64_t waited_cycles);
    // Null where the fabric runs by itself. Otherwise it runs until the line is high, but only for the host's time since
    // the caller's last access and so many cycles more. That stands for a poll, and costs no interrupt. It
    // takes JUGGLE_NO_LINE too.
    int (*spin)(struct juggle_bus *bus, unsigned line, uint64_t cycles);
    // Whether an access that fails on the bus returns JUGGLE_OK: a real CPU has no way to report it but a trap.
    int hides_errors;
    // Whether a new buffer holds only zeros.
    int clears_buffers;
};

#endif
