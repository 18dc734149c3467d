#include "dma.h"

#include <string.h>

#include "status.h"

enum direction { SEND, RECEIVE };

enum { DIRECTION_STRIDE = 0x30, REG_CONTROL = 0x00, REG_STATUS = 0x04, REG_LENGTH = 0x28 };
enum { REG_ADDRESS = 0x18, REG_ADDRESS_HIGH = 0x1C };
enum { CONTROL_RUN = 1 << 0, CONTROL_RESET = 1 << 2 };
enum { STATUS_IDLE = 1 << 1, STATUS_INTERNAL_ERROR = 1 << 4, STATUS_BUS_ERRORS = 3 << 5 };
// The same bits enable an interrupt in the control register and report it in the status register.
enum { ON_COMPLETE = 1 << 12, ON_ERROR = 1 << 14 };

// As RegionDma.ALIGNMENT.
enum { ALIGNMENT = 64 };
enum { RESET_CYCLES = 100000 };
// A short transfer ends sooner than a sleeping thread would wake, so it is polled for about as long as that takes.
enum { SHORT_BYTES = 8 << 10, SHORT_CYCLES = 2000 };

static uint64_t address_of(const struct juggle_dma *dma, enum direction direction, unsigned reg) {
    return dma->bases[direction] + direction * DIRECTION_STRIDE + reg;
}

static int get(const struct juggle_dma *dma, enum direction direction, unsigned reg, uint32_t *value) {
    return dma->bus->read(dma->bus, address_of(dma, direction, reg), value);
}

static int set(const struct juggle_dma *dma, enum direction direction, unsigned reg, uint32_t value) {
    return dma->bus->write(dma->bus, address_of(dma, direction, reg), value);
}

static int reset(const struct juggle_dma *dma, enum direction direction) {
    JUGGLE_TRY(set(dma, direction, REG_CONTROL, CONTROL_RESET));
    return juggle_poll(dma->bus, address_of(dma, direction, REG_CONTROL), CONTROL_RESET, 0, RESET_CYCLES,
                       JUGGLE_DMA_STUCK);
}

int juggle_dma_reset(struct juggle_dma *dma) {
    dma->controls[SEND] = dma->controls[RECEIVE] = 0;
    dma->high_addresses[SEND] = dma->high_addresses[RECEIVE] = 0;
    int status = dma->bases[SEND] != 0 ? reset(dma, SEND) : JUGGLE_OK;
    // A reset takes both directions of one DMA.
    if (dma->bases[RECEIVE] != 0 && dma->bases[RECEIVE] != dma->bases[SEND]) {
        juggle_keep_first(&status, reset(dma, RECEIVE));
    }
    return status;
}

static int start_at(struct juggle_dma *dma, enum direction direction, uint64_t address, uint32_t length,
                    int is_awaited) {
    const uint32_t control = CONTROL_RUN | ON_ERROR | (is_awaited ? ON_COMPLETE : 0);
    if (dma->controls[direction] != control) {
        // A completion that nobody awaited is still pending, and must not pass for this one.
        if (dma->controls[direction] != 0) JUGGLE_TRY(set(dma, direction, REG_STATUS, ON_COMPLETE));
        JUGGLE_TRY(set(dma, direction, REG_CONTROL, control));
        dma->controls[direction] = control;
    }
    JUGGLE_TRY(set(dma, direction, REG_ADDRESS, (uint32_t)address));
    const uint32_t high = (uint32_t)(address >> 32);
    if (high != dma->high_addresses[direction]) JUGGLE_TRY(set(dma, direction, REG_ADDRESS_HIGH, high));
    dma->high_addresses[direction] = high;
    return set(dma, direction, REG_LENGTH, length);
}

static int start(struct juggle_dma *dma, enum direction direction, uint32_t length, int is_awaited) {
    const struct juggle_buffer *buffer = direction == SEND ? &dma->to_device : &dma->from_device;
    JUGGLE_TRY(dma->bus->hand_over(dma->bus, buffer, length, JUGGLE_OWNER_DEVICE));
    return start_at(dma, direction, buffer->bus_address, length, is_awaited);
}

static int explain_failure(const struct juggle_dma *dma, enum direction awaited) {
    uint32_t statuses[2] = {0, 0};
    if (dma->bases[SEND] != 0) JUGGLE_TRY(get(dma, SEND, REG_STATUS, &statuses[SEND]));
    if (dma->bases[RECEIVE] != 0) JUGGLE_TRY(get(dma, RECEIVE, REG_STATUS, &statuses[RECEIVE]));
    if ((statuses[SEND] | statuses[RECEIVE]) & STATUS_BUS_ERRORS) return JUGGLE_DMA_ERROR;
    if (statuses[RECEIVE] & STATUS_INTERNAL_ERROR) return JUGGLE_DMA_OVERFLOW;
    return statuses[awaited] & ON_COMPLETE ? JUGGLE_COMPLETION_LOST : JUGGLE_DMA_TIMEOUT;
}

static int await_completion(const struct juggle_dma *dma, enum direction awaited, struct juggle_deadline deadline) {
    struct juggle_bus *bus = dma->bus;
    const uint64_t start = bus->cycles(bus);
    const unsigned line = dma->interrupts[awaited];
    for (uint64_t waited = 0;; waited = bus->cycles(bus) - start) {
        const uint64_t left = waited < deadline.cycles ? deadline.cycles - waited : 0;
        if (line != JUGGLE_NO_LINE) {
            const int woken = bus->await_interrupt(bus, line, (struct juggle_deadline){left, deadline.cancelled});
            if (woken == JUGGLE_TIMEOUT) return explain_failure(dma, awaited);
            JUGGLE_TRY(woken);
        }
        uint32_t status;
        JUGGLE_TRY(get(dma, awaited, REG_STATUS, &status));
        if ((status & (ON_COMPLETE | ON_ERROR)) == ON_COMPLETE) return JUGGLE_OK;

        // Without an error it is still under way: this is a poll, or the line fell too late after the last transfer.
        const int failure = explain_failure(dma, awaited);
        if (failure != JUGGLE_DMA_TIMEOUT && failure != JUGGLE_COMPLETION_LOST) return failure;
        if (left == 0) return JUGGLE_DMA_TIMEOUT;
        if (juggle_is_cancelled(deadline)) return JUGGLE_CANCELLED;
        if (bus->pause != NULL) bus->pause(bus, waited);
    }
}

static int await_end(struct juggle_dma *dma, enum direction awaited, struct juggle_deadline deadline) {
    if (dma->has_interrupted[awaited] && dma->sending <= SHORT_BYTES && dma->capacity <= SHORT_BYTES) {
        const uint64_t start = dma->bus->cycles(dma->bus);
        // No DMA moves more than a word in a cycle.
        if (dma->bus->idle != NULL) JUGGLE_TRY(dma->bus->idle(dma->bus, dma->sending / sizeof(uint64_t)));
        uint32_t status;
        do {
            JUGGLE_TRY(get(dma, awaited, REG_STATUS, &status));
            if ((status & (ON_COMPLETE | ON_ERROR)) == ON_COMPLETE) return JUGGLE_OK;
        } while (!(status & ON_ERROR) && dma->bus->cycles(dma->bus) - start < SHORT_CYCLES);
    }
    JUGGLE_TRY(await_completion(dma, awaited, deadline));
    dma->has_interrupted[awaited] = 1;
    return JUGGLE_OK;
}

static int await_sent(const struct juggle_dma *dma, struct juggle_deadline deadline) {
    return juggle_poll_until(dma->bus, address_of(dma, SEND, REG_STATUS), STATUS_IDLE, STATUS_IDLE, deadline,
                             JUGGLE_DMA_TIMEOUT);
}

int juggle_dma_received(const struct juggle_dma *dma, uint32_t *bytes) { return get(dma, RECEIVE, REG_LENGTH, bytes); }

int juggle_dma_begin(struct juggle_dma *dma, uint64_t from, uint32_t send, uint64_t to, uint32_t capacity) {
    dma->sending = send;
    dma->capacity = capacity;
    // Sending starts first: the memory's latency hides setting up the other direction.
    if (send != 0) JUGGLE_TRY(start_at(dma, SEND, from, send, capacity == 0));
    return capacity != 0 ? start_at(dma, RECEIVE, to, capacity, 1) : JUGGLE_OK;
}

int juggle_dma_end(struct juggle_dma *dma, struct juggle_deadline deadline, uint32_t *received) {
    *received = 0;
    if (dma->sending == 0 && dma->capacity == 0) return JUGGLE_OK;
    const enum direction awaited = dma->capacity != 0 ? RECEIVE : SEND;
    JUGGLE_TRY(await_end(dma, awaited, deadline));
    JUGGLE_TRY(set(dma, awaited, REG_STATUS, ON_COMPLETE));
    if (awaited == SEND) return JUGGLE_OK;
    // A core may answer before it has taken all its input.
    if (dma->sending != 0) JUGGLE_TRY(await_sent(dma, deadline));
    JUGGLE_TRY(get(dma, RECEIVE, REG_LENGTH, received));
    return *received > dma->capacity ? JUGGLE_DMA_OVERFLOW : JUGGLE_OK;
}

int juggle_dma_transfer(struct juggle_dma *dma, uint32_t send, uint32_t capacity, struct juggle_deadline deadline,
                        uint32_t *received) {
    JUGGLE_TRY(dma->bus->hand_over(dma->bus, &dma->to_device, send, JUGGLE_OWNER_DEVICE));
    JUGGLE_TRY(dma->bus->hand_over(dma->bus, &dma->from_device, capacity, JUGGLE_OWNER_DEVICE));
    JUGGLE_TRY(juggle_dma_begin(dma, dma->to_device.bus_address, send, dma->from_device.bus_address, capacity));
    JUGGLE_TRY(juggle_dma_end(dma, deadline, received));
    return dma->bus->hand_over(dma->bus, &dma->from_device, *received, JUGGLE_OWNER_CPU);
}

static int take_packet(struct juggle_dma *dma, uint32_t room, int is_sending, struct juggle_deadline deadline,
                       uint32_t *received) {
    JUGGLE_TRY(start(dma, RECEIVE, room, 1));
    const int status = await_completion(dma, RECEIVE, deadline);
    if (status == JUGGLE_DMA_OVERFLOW) {
        // The room is full. The DMA takes that for an error, and its reset lets the last burst end.
        *received = room;
        if (is_sending) JUGGLE_TRY(await_sent(dma, deadline));
        return juggle_dma_reset(dma);
    }
    JUGGLE_TRY(status);
    JUGGLE_TRY(set(dma, RECEIVE, REG_STATUS, ON_COMPLETE));
    JUGGLE_TRY(juggle_dma_received(dma, received));
    if (*received > room) return JUGGLE_DMA_OVERFLOW;
    return *received == room && is_sending ? await_sent(dma, deadline) : JUGGLE_OK;
}

int juggle_dma_fill(struct juggle_dma *dma, uint32_t send, uint32_t capacity, struct juggle_deadline deadline) {
    const struct juggle_buffer whole = dma->from_device;
    const uint64_t began = dma->bus->cycles(dma->bus);
    if (send != 0) JUGGLE_TRY(start(dma, SEND, send, 0));
    for (uint32_t done = 0, received = 0; done < capacity; done += received) {
        const uint64_t waited = dma->bus->cycles(dma->bus) - began;
        if (received == 0 && waited > deadline.cycles) return JUGGLE_DMA_TIMEOUT;
        // A DMA's address is aligned, so a packet may have to be moved down to the one before.
        const struct juggle_buffer rest = juggle_buffer_from(whole, (done + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
        dma->from_device = rest;
        const int status = take_packet(dma, capacity - done, send != 0, deadline, &received);
        dma->from_device = whole;
        JUGGLE_TRY(status);
        JUGGLE_TRY(dma->bus->hand_over(dma->bus, &rest, received, JUGGLE_OWNER_CPU));
        memmove((char *)whole.data + done, rest.data, received);
    }
    return JUGGLE_OK;
}
