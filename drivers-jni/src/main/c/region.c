#include "region.h"

#include <string.h>

#include "status.h"

int juggle_region_isolate(struct juggle_region *region) {
    JUGGLE_TRY(juggle_bridge_isolate(&region->bridge));
    JUGGLE_TRY(juggle_dma_reset(&region->dma));
    memset(region->dma.to_device.data, 0, region->used_bytes);
    memset(region->dma.from_device.data, 0, region->used_bytes);
    region->used_bytes = 0;
    return JUGGLE_OK;
}

static int blame_silent_core(const struct juggle_region *region, int status) {
    return status == JUGGLE_BUS_ERROR && juggle_bridge_has_timed_out(&region->bridge) ? JUGGLE_CORE_SILENT : status;
}

int juggle_region_read(struct juggle_region *region, uint32_t offset, uint32_t *value) {
    struct juggle_bus *bus = region->bridge.bus;
    return blame_silent_core(region, bus->read(bus, region->window + offset, value));
}

int juggle_region_write(struct juggle_region *region, uint32_t offset, uint32_t value) {
    struct juggle_bus *bus = region->bridge.bus;
    return blame_silent_core(region, bus->write(bus, region->window + offset, value));
}

int juggle_region_await(struct juggle_region *region, uint32_t offset, uint32_t mask, uint32_t expected,
                        uint64_t max_cycles) {
    return blame_silent_core(
        region, juggle_poll(region->bridge.bus, region->window + offset, mask, expected, max_cycles, JUGGLE_TIMEOUT));
}

int juggle_region_transfer(struct juggle_region *region, uint32_t send, uint32_t capacity, uint64_t max_cycles,
                           uint32_t *received) {
    if (send > region->used_bytes) region->used_bytes = send;
    if (capacity > region->used_bytes) region->used_bytes = capacity;
    return juggle_dma_transfer(&region->dma, send, capacity, max_cycles, received);
}
