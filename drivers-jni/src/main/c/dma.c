#include "dma.h"

#include <string.h>

#include "status.h"

enum direction { SEND, RECEIVE };

enum { DIRECTION_STRIDE = 0x30, REG_CONTROL = 0x00, REG_STATUS = 0x04, REG_LENGTH = 0x28 };
enum { REG_ADDRESS = 0x18, REG_ADDRESS_HIGH = 0x1C };
enum { CONTROL_RUN = 1 << 0, CONTROL_RESET = 1 << 2 };
enum { STATUS_IDLE = 1 << 1, STATUS_INTERNAL_ERROR = 1 << 4, STATUS_BUS_ERRORS = 3 << 5 };
// Reserved in AXI DMA, where they read as zero. rtl/static/dma_channel.v says what they mean.
enum { CONTROL_QUEUE = 1 << 5, STATUS_HAS_QUEUE = 1 << 2, STATUS_WAITING = 1 << 7, STATUS_SHORT = 1 << 11 };
// The same bits enable an interrupt in the control register and report it in the status register.
enum { ON_COMPLETE = 1 << 12, ON_ERROR = 1 << 14 };

// As RegionDma.ALIGNMENT.
enum { ALIGNMENT = 64 };
enum { RESET_CYCLES = 100000 };
// A sleeping thread takes about SPARE_CYCLES to wake, and a short transfer ends sooner. The longest that is polled
// holds a processor for a tenth of a millisecond.
enum { SPARE_CYCLES = 2000, SHORT_BYTES = 8 << 10, POLLED_BYTES = 72 << 10 };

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
    dma->begun_count = 0;
    dma->is_slow = 0;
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
                    uint32_t mode) {
    const uint32_t control = CONTROL_RUN | ON_ERROR | mode;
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
    return start_at(dma, direction, buffer->bus_address, length, is_awaited ? ON_COMPLETE : 0);
}

static int explain_failure(const struct juggle_dma *dma, enum direction awaited) {
    uint32_t statuses[2] = {0, 0};
    if (dma->bases[SEND] != 0) JUGGLE_TRY(get(dma, SEND, REG_STATUS, &statuses[SEND]));
    if (dma->bases[RECEIVE] != 0) JUGGLE_TRY(get(dma, RECEIVE, REG_STATUS, &statuses[RECEIVE]));
    if ((statuses[SEND] | statuses[RECEIVE]) & STATUS_BUS_ERRORS) return JUGGLE_DMA_ERROR;
    if (statuses[RECEIVE] & STATUS_INTERNAL_ERROR) return JUGGLE_DMA_OVERFLOW;
    if (statuses[RECEIVE] & STATUS_SHORT) return JUGGLE_DMA_SHORT;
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
            // The next packet has run on while this thread woke.
            if (dma->begun_count != 0 && dma->queue == JUGGLE_QUEUE_IN_DMA && bus->spin != NULL) {
                JUGGLE_TRY(bus->spin(bus, JUGGLE_NO_LINE, 0));
            }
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

static enum direction awaited_in(struct juggle_transfer transfer) { return transfer.capacity != 0 ? RECEIVE : SEND; }

static int spin(const struct juggle_dma *dma, enum direction direction, uint64_t cycles) {
    const unsigned line = dma->interrupts[direction];
    return dma->bus->spin != NULL && line != JUGGLE_NO_LINE ? dma->bus->spin(dma->bus, line, cycles) : JUGGLE_OK;
}

static int await_interrupt(struct juggle_dma *dma, enum direction awaited, struct juggle_deadline deadline) {
    JUGGLE_TRY(await_completion(dma, awaited, deadline));
    dma->has_interrupted[awaited] = 1;
    return JUGGLE_OK;
}

// Polls while the end is due, which is before a sleeping thread would wake or soon after, and then sleeps.
static int await_end(struct juggle_dma *dma, struct juggle_transfer transfer, struct juggle_deadline deadline) {
    const enum direction awaited = awaited_in(transfer);
    const uint32_t bytes = transfer.send > transfer.capacity ? transfer.send : transfer.capacity;
    if (dma->has_interrupted[awaited] && bytes <= (dma->is_slow ? SHORT_BYTES : POLLED_BYTES)) {
        const uint64_t start = dma->bus->cycles(dma->bus);
        // The DMA moves a word in a cycle.
        const uint64_t due = SPARE_CYCLES + (bytes > SHORT_BYTES ? bytes / sizeof(uint64_t) : 0);
        JUGGLE_TRY(spin(dma, awaited, due));
        uint32_t status;
        do {
            JUGGLE_TRY(get(dma, awaited, REG_STATUS, &status));
            if ((status & (ON_COMPLETE | ON_ERROR)) == ON_COMPLETE) return JUGGLE_OK;
        } while (!(status & ON_ERROR) && dma->bus->cycles(dma->bus) - start < due);
        dma->is_slow = 1;
    }
    return await_interrupt(dma, awaited, deadline);
}

static int await_sent(const struct juggle_dma *dma, struct juggle_deadline deadline) {
    return juggle_poll_until(dma->bus, address_of(dma, SEND, REG_STATUS), STATUS_IDLE, STATUS_IDLE, deadline,
                             JUGGLE_DMA_TIMEOUT);
}

int juggle_dma_received(const struct juggle_dma *dma, uint32_t *bytes) { return get(dma, RECEIVE, REG_LENGTH, bytes); }

static int launch(struct juggle_dma *dma, struct juggle_transfer transfer, uint32_t mode) {
    // Sending starts first: the memory's latency hides setting up the other direction.
    if (transfer.send != 0) {
        JUGGLE_TRY(start_at(dma, SEND, transfer.from, transfer.send, mode | (transfer.capacity == 0 ? ON_COMPLETE : 0)));
    }
    return transfer.capacity != 0 ? start_at(dma, RECEIVE, transfer.to, transfer.capacity, mode | ON_COMPLETE)
                                  : JUGGLE_OK;
}

static int finish(struct juggle_dma *dma, struct juggle_transfer transfer, struct juggle_deadline deadline,
                  uint32_t *received) {
    *received = 0;
    if (transfer.send == 0 && transfer.capacity == 0) return JUGGLE_OK;
    JUGGLE_TRY(await_end(dma, transfer, deadline));
    JUGGLE_TRY(set(dma, awaited_in(transfer), REG_STATUS, ON_COMPLETE));
    if (transfer.capacity == 0) return JUGGLE_OK;
    // A core may answer before it has taken all its input.
    if (transfer.send != 0) JUGGLE_TRY(await_sent(dma, deadline));
    JUGGLE_TRY(juggle_dma_received(dma, received));
    return *received > transfer.capacity ? JUGGLE_DMA_OVERFLOW : JUGGLE_OK;
}

// Two completions may have become one, so it goes by what the DMA still holds.
static int finish_queued(struct juggle_dma *dma, struct juggle_transfer transfer, int has_follower,
                         struct juggle_deadline deadline, uint32_t *received) {
    const enum direction awaited = awaited_in(transfer);
    const uint32_t mask = has_follower ? STATUS_WAITING : STATUS_IDLE, ended = has_follower ? 0 : STATUS_IDLE;
    uint32_t status;
    JUGGLE_TRY(spin(dma, awaited, 0));
    JUGGLE_TRY(get(dma, awaited, REG_STATUS, &status));
    if ((status & mask) != ended) {
        const int hides_interrupt = has_follower && dma->begun[0].send > 2 * SHORT_BYTES;
        const int outcome = hides_interrupt ? await_interrupt(dma, awaited, deadline) : await_end(dma, transfer, deadline);
        if (outcome == JUGGLE_DMA_SHORT) {
            JUGGLE_TRY(get(dma, awaited, REG_STATUS, &status));
            if ((status & mask) != ended) return juggle_dma_received(dma, received);
        } else {
            JUGGLE_TRY(outcome);
        }
    }
    JUGGLE_TRY(set(dma, awaited, REG_STATUS, ON_COMPLETE));
    *received = transfer.capacity;
    if (awaited == SEND) return JUGGLE_OK;
    return juggle_poll_until(dma->bus, address_of(dma, SEND, REG_STATUS), mask, ended, deadline, JUGGLE_DMA_TIMEOUT);
}

int juggle_dma_begin(struct juggle_dma *dma, struct juggle_transfer transfer) {
    if (dma->begun_count == sizeof dma->begun / sizeof *dma->begun) return JUGGLE_DMA_STUCK;
    if (dma->queue == JUGGLE_QUEUE_UNKNOWN) {
        uint32_t status;
        JUGGLE_TRY(get(dma, SEND, REG_STATUS, &status));
        dma->queue = status & STATUS_HAS_QUEUE ? JUGGLE_QUEUE_IN_DMA : JUGGLE_QUEUE_IN_DRIVER;
    }
    const int is_first = dma->begun_count == 0;
    dma->begun[dma->begun_count++] = transfer;
    if (dma->queue == JUGGLE_QUEUE_IN_DRIVER) return is_first ? launch(dma, transfer, 0) : JUGGLE_OK;
    if (!is_first) JUGGLE_TRY(spin(dma, awaited_in(transfer), 0));
    return launch(dma, transfer, CONTROL_QUEUE);
}

int juggle_dma_end(struct juggle_dma *dma, struct juggle_deadline deadline, uint32_t *received) {
    if (dma->begun_count == 0) return JUGGLE_DMA_STUCK;
    const struct juggle_transfer oldest = dma->begun[0];
    const int has_follower = --dma->begun_count != 0;
    dma->begun[0] = dma->begun[1];
    if (dma->queue == JUGGLE_QUEUE_IN_DMA) return finish_queued(dma, oldest, has_follower, deadline, received);
    JUGGLE_TRY(finish(dma, oldest, deadline, received));
    return has_follower && *received == oldest.capacity ? launch(dma, dma->begun[0], 0) : JUGGLE_OK;
}

int juggle_dma_transfer(struct juggle_dma *dma, uint32_t send, uint32_t capacity, struct juggle_deadline deadline,
                        uint32_t *received) {
    const struct juggle_transfer transfer = {dma->to_device.bus_address, dma->from_device.bus_address, send, capacity};
    JUGGLE_TRY(dma->bus->hand_over(dma->bus, &dma->to_device, send, JUGGLE_OWNER_DEVICE));
    JUGGLE_TRY(dma->bus->hand_over(dma->bus, &dma->from_device, capacity, JUGGLE_OWNER_DEVICE));
    JUGGLE_TRY(launch(dma, transfer, 0));
    JUGGLE_TRY(finish(dma, transfer, deadline, received));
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
