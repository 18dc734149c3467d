#ifndef JUGGLE_TURNSTILE_H
#define JUGGLE_TURNSTILE_H

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

// Lets threads at the simulator one at a time, first come first served.
class Turnstile {
  public:
    class Visit {
      public:
        explicit Visit(Turnstile &turnstile);
        Visit(const Visit &) = delete;
        Visit &operator=(const Visit &) = delete;
        ~Visit();

        // Goes to the back of the queue.
        void give_way();

        // Whether a thread has yet to get its first turn. Those that gave way can wait longer.
        bool newcomer_waits() const { return turnstile_.newcomers_.load(std::memory_order_relaxed) != 0; }

      private:
        Turnstile &turnstile_;
    };

    bool is_occupied();

  private:
    void await_turn(std::unique_lock<std::mutex> &lock);

    std::mutex mutex_;
    std::condition_variable turn_changed_;
    uint64_t next_ticket_ = 0;
    uint64_t serving_ = 0;
    std::atomic<unsigned> newcomers_{0};
};

#endif
