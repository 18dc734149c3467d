#include "virtual_bus.h"

#include <thread>

namespace {

constexpr uint64_t kAddressSpace = 1U << 21;
// Each region has three windows: its core's, its bridge's and its DMA's.
constexpr int kFirstRegionWindow = 2;
constexpr int kBridgeWindow = 1;
// From an interrupt to its thread's running again, through UIO on a Zynq. docs/virtual-board.md has the source.
constexpr uint64_t kInterruptNanos = 20'000;
// Long enough to pay for a change of threads. A newcomer or an interrupt cuts it short.
constexpr uint64_t kQuantumCycles = 1024;
constexpr unsigned kNeverHigh = kInterruptLines;
// What the longest packet of a stream takes at a word in a cycle.
constexpr uint64_t kMostCyclesCaughtUp = 1 << 17;

VirtualBus &self(juggle_bus *bus) { return *static_cast<VirtualBus *>(bus); }

}  // namespace

VirtualBus::VirtualBus(Floorplan floorplan, uint64_t seed) : juggle_bus{}, fabric_(std::move(floorplan), seed) {
    read = [](juggle_bus *bus, uint64_t address, uint32_t *value) {
        return self(bus).guarded([&] { return self(bus).access(address, *value, false); });
    };
    write = [](juggle_bus *bus, uint64_t address, uint32_t value) {
        return self(bus).guarded([&] { return self(bus).access(address, value, true); });
    };
    await_interrupt = [](juggle_bus *bus, unsigned line, juggle_deadline deadline) {
        return self(bus).guarded([&] { return self(bus).await_line(line, deadline); });
    };
    spin = [](juggle_bus *bus, unsigned line, uint64_t cycle_count) {
        return self(bus).guarded([&] { return self(bus).spin_on(line, cycle_count); });
    };
    cycles = [](juggle_bus *bus) { return self(bus).clock_.cycles(); };
    nanos = [](juggle_bus *bus) { return BoardClock::Stay(self(bus).clock_, BoardClock::Stay::kReading).position(); };
    allocate = [](juggle_bus *bus, size_t size, juggle_buffer *buffer) -> int {
        return self(bus).guarded([&] {
            const bool has_room =
                self(bus).with_fabric([&](Fabric &fabric) { return fabric.memory().allocate(size, *buffer); });
            return has_room ? JUGGLE_OK : JUGGLE_NO_MEMORY;
        });
    };
    clears_buffers = 1;
    hand_over = [](juggle_bus *, const juggle_buffer *, size_t, juggle_owner) -> int { return JUGGLE_OK; };
}

bool VirtualBus::host_is_dead() {
    host_died_ = host_died_ || fabric_.faults().strikes(Fault::kHostDeath);
    return host_died_;
}

int VirtualBus::clear_faults() {
    return with_fabric([this](Fabric &fabric) {
        host_died_ = false;
        return fabric.faults().disarm();
    });
}

uint64_t VirtualBus::thread_nanos() { return BoardClock::Stay(clock_).spent(); }

void VirtualBus::keep_pace() {
    BoardClock::Stay stay(clock_);
    while (turnstile_.is_occupied()) {
        if (!stay.is_ahead()) return;
        std::this_thread::yield();
    }
    // Or the next thread to wake would begin ahead of this one.
    stay.catch_up();
}

int VirtualBus::access(uint64_t address, uint32_t &value, bool is_write) {
    BoardClock::Stay stay(clock_);
    const Turnstile::Visit visit(turnstile_);
    if (address - kBase >= kAddressSpace || host_is_dead()) return JUGGLE_BUS_ERROR;
    const auto offset = static_cast<uint32_t>(address - kBase);
    stay.note_access();
    const bool okay = is_write ? fabric_.write(offset, value) : fabric_.read(offset, value);
    stay.ran_until(fabric_.now());
    // A core whose simulation has ended must not pass for one that has finished.
    const int window = static_cast<int>(offset >> 16) - kFirstRegionWindow;
    const bool is_of_stopped_core =
        window >= 0 && window < 3 * kSockets && window % 3 != kBridgeWindow && fabric_.has_stopped(window / 3);
    return okay && !is_of_stopped_core ? JUGGLE_OK : JUGGLE_BUS_ERROR;
}

int VirtualBus::spin_on(unsigned line, uint64_t cycle_count) {
    BoardClock::Stay stay(clock_);
    // A host that was away for long must not use up a deadline, or be answered with as long a simulation.
    const uint64_t behind = std::min(stay.cycles_behind(), kMostCyclesCaughtUp);
    const int status = run_until(stay, line == JUGGLE_NO_LINE ? kNeverHigh : line, {behind + cycle_count, nullptr});
    return status == JUGGLE_TIMEOUT ? JUGGLE_OK : status;
}

int VirtualBus::await_line(unsigned line, juggle_deadline deadline) {
    if (line >= kInterruptLines) return JUGGLE_BUS_ERROR;
    BoardClock::Stay stay(clock_);
    const int status = run_until(stay, line, deadline);
    if (status == JUGGLE_OK) stay.work(kInterruptNanos);
    return status;
}

int VirtualBus::run_until(BoardClock::Stay &stay, unsigned line, juggle_deadline deadline) {
    if (line > kNeverHigh) return JUGGLE_BUS_ERROR;
    Turnstile::Visit visit(turnstile_);
    const uint64_t start = fabric_.now();
    const auto leave = [&](int status) {
        awaited_lines_ &= ~(1U << line);
        return status;
    };
    for (;; visit.give_way()) {
        stay.follow_fabric();
        awaited_lines_ |= 1U << line;
        const bool is_of_region = line != kSockets && line != kNeverHigh;
        if (is_of_region && fabric_.has_stopped(static_cast<int>(line % kDmaLines))) return leave(JUGGLE_BUS_ERROR);
        if (fabric_.interrupts() >> line & 1) return leave(JUGGLE_OK);
        if (fabric_.now() - start >= deadline.cycles || host_is_dead()) return leave(JUGGLE_TIMEOUT);
        if (juggle_is_cancelled(deadline)) return leave(JUGGLE_CANCELLED);
        const uint64_t quantum_start = fabric_.now();
        // A thread whose line is high goes first, or it would seem to have waited longer.
        while ((fabric_.interrupts() & awaited_lines_) == 0) {
            fabric_.advance(deadline.cycles - (fabric_.now() - start));
            if (fabric_.now() - start >= deadline.cycles || fabric_.now() - quantum_start >= kQuantumCycles ||
                visit.newcomer_waits() || host_is_dead()) {
                break;
            }
        }
        stay.ran_until(fabric_.now());
    }
}
