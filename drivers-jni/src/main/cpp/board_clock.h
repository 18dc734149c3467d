#ifndef JUGGLE_BOARD_CLOCK_H
#define JUGGLE_BOARD_CLOCK_H

#include <atomic>
#include <cstdint>
#include <mutex>

// Modelled time. Each thread has a timeline of its own, as on a host with a processor for each: its processor time
// outside the simulator, and the fabric's cycles that this has not covered. A thread that sleeps may be waiting for any
// other, so it wakes no earlier than the latest of them. Thread-safe.
class BoardClock {
  private:
    struct Timeline;

  public:
    static constexpr uint64_t kNanosPerCycle = 10;

    // The calling thread's stay in the simulator, whose own cost is no part of the model.
    class Stay {
      public:
        // Between two mere readings the thread has had nothing to do with the fabric, and all the host's time counts.
        enum Purpose { kFabric, kReading };

        explicit Stay(BoardClock &clock, Purpose purpose = kFabric);
        Stay(const Stay &) = delete;
        Stay &operator=(const Stay &) = delete;
        ~Stay();

        // This thread has run the fabric up to a cycle. It must have the fabric to itself.
        void ran_until(uint64_t cycle);
        // Others may have run it while this thread waited for its turn.
        void follow_fabric();
        // What an access sets off cannot have begun before it.
        void note_access();
        // Counts host time that is modelled, in which the fabric may run as in any other.
        void work(uint64_t nanos);
        // How far the fabric is behind this thread.
        uint64_t cycles_behind() const;
        // Whether the thread that has run the fabric last is behind this one.
        bool is_ahead() const;

        // Moves it on to the latest position, as a sleep would.
        void catch_up();

        uint64_t position() const;
        uint64_t spent() const;

      private:
        uint64_t count_cycles(uint64_t cycle);

        BoardClock &clock_;
        Timeline &own_;
        const Purpose purpose_;
    };

    BoardClock();

    uint64_t cycles() const { return cycles_.load(std::memory_order_relaxed); }

  private:
    Timeline &own_timeline();
    void count_idle_time(uint64_t wall_nanos);

    const uint64_t id_;
    std::atomic<uint64_t> cycles_{0};
    std::mutex mutex_;
    // Never behind a thread. It also follows the wall clock while nobody is in the simulator.
    uint64_t latest_ = 0;
    uint64_t idle_since_;
    unsigned stays_ = 0;
    // The position of the thread that has run the fabric last.
    uint64_t fabric_position_ = 0;
};

#endif
