#ifndef JUGGLE_VIRTUAL_BUS_H
#define JUGGLE_VIRTUAL_BUS_H

#include "fabric.h"
#include "turnstile.h"

// The virtual bottom layer. It has no thread: whoever waits for the board runs its clock.
class VirtualBus : public juggle_bus {
  public:
    // Where the CPU sees the static design: the first general-purpose port of a Zynq.
    static constexpr uint64_t kBase = 0x40000000;

    VirtualBus(Floorplan floorplan, uint64_t seed);

    // Runs `action` with the fabric to itself.
    template <typename Action>
    auto with_fabric(Action action) {
        const Turnstile::Visit visit(turnstile_);
        return action(fabric_);
    }

    // Returns how many faults had not struck.
    int clear_faults();

  private:
    // No exception may reach the C drivers or the JVM. One may have left the fabric in mid-cycle, so the board then
    // answers nothing any more.
    template <typename Action>
    int guarded(Action action) noexcept {
        try {
            return failed_ ? JUGGLE_SIMULATOR_FAILED : action();
        } catch (...) {
            failed_ = true;
            return JUGGLE_SIMULATOR_FAILED;
        }
    }

    int access(uint64_t address, uint32_t &value, bool is_write);
    int await_line(unsigned line, juggle_deadline deadline);
    int idle_for(uint64_t cycle_count);
    bool host_is_dead();
    // Notes the cycles run since this was last called, of which some may have run while the host was busy.
    void publish_clock(const Turnstile::Visit &visit);

    Turnstile turnstile_;
    Fabric fabric_;
    std::atomic<uint64_t> cycles_{0};
    // How long the host has waited for the fabric and its interrupts. With the host's own time, it is the clock.
    std::atomic<uint64_t> nanos_waited_{0};
    // How much of the host's own time the fabric has caught up with, or has stood still in.
    uint64_t nanos_caught_up_ = 0;
    std::atomic<bool> failed_{false};
    bool host_died_ = false;
};

#endif
