#include "virtual_bus.h"

namespace {

constexpr uint64_t kAddressSpace = 1U << 21;
// Each region has three windows: its core's, its bridge's and its DMA's.
constexpr int kFirstRegionWindow = 2;
constexpr int kBridgeWindow = 1;
constexpr uint64_t kNanosPerCycle = 10;
// From an interrupt to its thread's running again, through UIO on a Zynq. docs/virtual-board.md has the source.
constexpr uint64_t kInterruptNanos = 20'000;
// Long enough to pay for a change of threads. A newcomer or an interrupt cuts it short.
constexpr uint64_t kQuantumCycles = 1024;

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
    idle = [](juggle_bus *bus, uint64_t cycle_count) {
        return self(bus).guarded([&] { return self(bus).idle_for(cycle_count); });
    };
    cycles = [](juggle_bus *bus) { return self(bus).cycles_.load(std::memory_order_relaxed); };
    nanos = [](juggle_bus *bus) {
        return self(bus).nanos_waited_.load(std::memory_order_relaxed) + self(bus).turnstile_.nanos_outside();
    };
    allocate = [](juggle_bus *bus, size_t size, juggle_buffer *buffer) -> int {
        return self(bus).guarded([&] {
            const Turnstile::Visit visit(self(bus).turnstile_);
            return self(bus).fabric_.memory().allocate(size, *buffer) ? JUGGLE_OK : JUGGLE_NO_MEMORY;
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
    const Turnstile::Visit visit(turnstile_);
    host_died_ = false;
    return fabric_.faults().disarm();
}

void VirtualBus::publish_clock(const Turnstile::Visit &visit) {
    const uint64_t nanos = (fabric_.now() - cycles_.load(std::memory_order_relaxed)) * kNanosPerCycle;
    const uint64_t overlapped = std::min(nanos, visit.nanos_outside() - nanos_caught_up_);
    nanos_caught_up_ += overlapped;
    nanos_waited_.fetch_add(nanos - overlapped, std::memory_order_relaxed);
    cycles_.store(fabric_.now(), std::memory_order_relaxed);
}

int VirtualBus::access(uint64_t address, uint32_t &value, bool is_write) {
    const Turnstile::Visit visit(turnstile_);
    if (address - kBase >= kAddressSpace || host_is_dead()) return JUGGLE_BUS_ERROR;
    const auto offset = static_cast<uint32_t>(address - kBase);
    // What this access sets off cannot have begun before it.
    nanos_caught_up_ = visit.nanos_outside();
    const bool okay = is_write ? fabric_.write(offset, value) : fabric_.read(offset, value);
    publish_clock(visit);
    // A core whose simulation has ended must not pass for one that has finished.
    const int window = static_cast<int>(offset >> 16) - kFirstRegionWindow;
    const bool is_of_stopped_core =
        window >= 0 && window < 3 * kSockets && window % 3 != kBridgeWindow && fabric_.has_stopped(window / 3);
    return okay && !is_of_stopped_core ? JUGGLE_OK : JUGGLE_BUS_ERROR;
}

int VirtualBus::idle_for(uint64_t cycle_count) {
    const Turnstile::Visit visit(turnstile_);
    const uint64_t end = fabric_.now() + cycle_count;
    while (fabric_.now() < end) fabric_.advance(end - fabric_.now());
    publish_clock(visit);
    return JUGGLE_OK;
}

int VirtualBus::await_line(unsigned line, juggle_deadline deadline) {
    const uint64_t max_cycles = deadline.cycles;
    if (line >= kInterruptLines) return JUGGLE_BUS_ERROR;
    Turnstile::Visit visit(turnstile_);
    const uint64_t start = fabric_.now();
    for (;; visit.give_way()) {
        const uint32_t interrupts = fabric_.interrupts();
        if (line != kSockets && fabric_.has_stopped(static_cast<int>(line % kDmaLines))) return JUGGLE_BUS_ERROR;
        if (interrupts >> line & 1) {
            nanos_waited_.fetch_add(kInterruptNanos, std::memory_order_relaxed);
            return JUGGLE_OK;
        }
        if (fabric_.now() - start >= max_cycles || host_is_dead()) return JUGGLE_TIMEOUT;
        if (juggle_is_cancelled(deadline)) return JUGGLE_CANCELLED;
        const uint64_t quantum_start = fabric_.now();
        do {
            fabric_.advance(max_cycles - (fabric_.now() - start));
        } while (fabric_.now() - start < max_cycles && fabric_.now() - quantum_start < kQuantumCycles &&
                 fabric_.interrupts() == interrupts && !visit.newcomer_waits() && !host_is_dead());
        publish_clock(visit);
    }
}
