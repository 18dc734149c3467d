#include "status.h"

int juggle_poll(struct juggle_bus *bus, uint64_t address, uint32_t mask, uint32_t expected, uint64_t max_cycles,
                int on_timeout) {
    return juggle_poll_until(bus, address, mask, expected, (struct juggle_deadline){max_cycles, NULL}, on_timeout);
}

int juggle_poll_until(struct juggle_bus *bus, uint64_t address, uint32_t mask, uint32_t expected,
                      struct juggle_deadline deadline, int on_timeout) {
    const uint64_t start = bus->cycles(bus);
    for (;;) {
        // The clock is read first, so a thread that slept through the deadline still gets its look.
        const uint64_t waited = bus->cycles(bus) - start;
        uint32_t value;
        JUGGLE_TRY(bus->read(bus, address, &value));
        if ((value & mask) == expected) return JUGGLE_OK;
        if (waited >= deadline.cycles) return on_timeout;
        if (juggle_is_cancelled(deadline)) return JUGGLE_CANCELLED;
        if (bus->pause != NULL) bus->pause(bus, waited);
    }
}

const char *juggle_describe(int status) {
    switch ((enum juggle_status)status) {
        case JUGGLE_OK:
            return "no error";
        case JUGGLE_BUS_ERROR:
            return "bus error: the region is isolated, or nothing answers at that address";
        case JUGGLE_TIMEOUT:
            return "the core did not finish before its deadline";
        case JUGGLE_NO_MEMORY:
            return "out of DMA memory";
        case JUGGLE_CORE_SILENT:
            return "the core stopped answering, so its bridge isolated it";
        case JUGGLE_BRIDGE_STUCK:
            return "the region's bridge did not switch";
        case JUGGLE_DMA_STUCK:
            return "the DMA did not come out of reset";
        case JUGGLE_DMA_ERROR:
            return "the DMA met a memory error";
        case JUGGLE_DMA_OVERFLOW:
            return "the core sent more data than was expected";
        case JUGGLE_DMA_SHORT:
            return "the core sent less data than was expected";
        case JUGGLE_DMA_TIMEOUT:
            return "the core did not finish a transfer before its deadline";
        case JUGGLE_COMPLETION_LOST:
            return "a transfer ended but its completion interrupt never came";
        case JUGGLE_PORT_STALLED:
            return "the configuration port stalled";
        case JUGGLE_FABRIC_LOST:
            return "another program has loaded its own design; to get Juggle's back, restart the service, or run "
                   "boards/linux/load-design.sh and start again";
        case JUGGLE_DEVICE_GONE:
            return "the registers' device file does not answer; has the card been removed or programmed anew?";
        case JUGGLE_GPIO_FAILED:
            return "the kernel did not switch a GPIO line";
        case JUGGLE_NO_MEMORY_PORT:
            return "the static design has no memory port; build it again, or remove memory-bytes from the board file";
        case JUGGLE_MEMORY_FAULT:
            return "the core's memory port was cut off";
        case JUGGLE_MEMORY_BUSY:
            return "the call ended while the core's memory port was still in use";
        case JUGGLE_SYNC_FAILED:
            return "u-dma-buf did not synchronise the cache";
        case JUGGLE_INTERRUPT_FAILED:
            return "the interrupt's UIO device failed; has its overlay been removed?";
        case JUGGLE_CANCELLED:
            return "the wait was cancelled, as the region is being given up";
        case JUGGLE_SIMULATOR_FAILED:
            return "the simulator threw an exception, as it does when out of memory; restart the board's bundle";
    }
    return "unknown error";
}
