#ifndef JUGGLE_VIRTUAL_BUS_H
#define JUGGLE_VIRTUAL_BUS_H

#include "board_clock.h"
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
        const BoardClock::Stay stay(clock_);
        const Turnstile::Visit visit(turnstile_);
        return action(fabric_);
    }

    // Returns how many faults had not struck.
    int clear_faults();

    // The calling thread's own time, from an arbitrary origin.
    uint64_t thread_nanos();

    // Waits while the fabric is being run for a thread that is behind the calling one.
    void keep_pace();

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
    int spin_on(unsigned line, uint64_t cycle_count);
    int run_until(BoardClock::Stay &stay, unsigned line, juggle_deadline deadline);
    bool host_is_dead();

    Turnstile turnstile_;
    Fabric fabric_;
    BoardClock clock_;
    // The lines that threads wait for, a bit each.
    uint32_t awaited_lines_ = 0;
    std::atomic<bool> failed_{false};
    bool host_died_ = false;
};

#endif
