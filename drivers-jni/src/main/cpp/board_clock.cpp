#include "board_clock.h"

#include <sys/resource.h>

#include <algorithm>
#include <ctime>

struct BoardClock::Timeline {
    uint64_t clock_id;
    uint64_t position;
    // As the position, but a sleep counts for no more than it has lasted.
    uint64_t spent;
    // The host's time since its last access that no cycles have matched yet.
    uint64_t lead;
    uint64_t cycle;
    // As they were when it last left the simulator.
    uint64_t wall_nanos, processor_nanos, sleeps, latest;
    bool was_reading;
};

namespace {

// Asking the kernel costs more than most absences last, and no wait for a processor is this short.
constexpr uint64_t kShortAbsenceNanos = 10'000;
// A thread that uses more boards in turn loses its place on them, and starts again from the latest.
constexpr unsigned kBoardsPerThread = 8;

std::atomic<uint64_t> clocks_made{0};

uint64_t nanos_of(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + static_cast<uint64_t>(time.tv_nsec);
}

uint64_t sleeps_of_thread() {
    rusage usage{};
    getrusage(RUSAGE_THREAD, &usage);
    return static_cast<uint64_t>(usage.ru_nvcsw);
}

}  // namespace

BoardClock::BoardClock() : id_(++clocks_made), idle_since_(nanos_of(CLOCK_MONOTONIC)) {}

BoardClock::Timeline &BoardClock::own_timeline() {
    // No map, as a thread's destructor would keep this library loaded.
    static thread_local Timeline timelines[kBoardsPerThread];
    return timelines[id_ % kBoardsPerThread];
}

void BoardClock::count_idle_time(uint64_t wall_nanos) {
    if (stays_ == 0 && wall_nanos > idle_since_) latest_ += wall_nanos - idle_since_;
}

BoardClock::Stay::Stay(BoardClock &clock, Purpose purpose)
    : clock_(clock), own_(clock.own_timeline()), purpose_(purpose) {
    const uint64_t wall_nanos = nanos_of(CLOCK_MONOTONIC);
    const uint64_t absence = wall_nanos - own_.wall_nanos;
    const bool is_long = absence > kShortAbsenceNanos;
    const uint64_t worked =
        is_long ? std::min(absence, nanos_of(CLOCK_THREAD_CPUTIME_ID) - own_.processor_nanos) : absence;
    const bool has_slept = is_long && sleeps_of_thread() != own_.sleeps;

    const std::lock_guard lock(clock_.mutex_);
    clock_.count_idle_time(wall_nanos);
    clock_.stays_++;
    const uint64_t cycle = clock_.cycles();
    if (own_.clock_id != clock_.id_) {
        own_ = {clock_.id_, clock_.latest_, clock_.latest_, 0, cycle, 0, 0, 0, 0, false};
    } else if (has_slept) {
        const uint64_t of_fabric = (cycle - own_.cycle) * kNanosPerCycle;
        const uint64_t passed = std::max(worked, std::min(clock_.latest_ - own_.latest, absence + of_fabric));
        own_.position = std::max(own_.position + worked, clock_.latest_);
        own_.spent += passed;
        own_.lead += passed - std::min(passed, of_fabric);
        own_.cycle = cycle;
    } else {
        own_.position += own_.was_reading && purpose == kReading ? absence : worked;
        own_.spent += worked;
        own_.lead += worked;
        count_cycles(cycle);
    }
    clock_.latest_ = std::max(clock_.latest_, own_.position);
}

BoardClock::Stay::~Stay() {
    own_.was_reading = purpose_ == kReading;
    own_.sleeps = sleeps_of_thread();
    own_.processor_nanos = nanos_of(CLOCK_THREAD_CPUTIME_ID);
    const std::lock_guard lock(clock_.mutex_);
    own_.latest = clock_.latest_ = std::max(clock_.latest_, own_.position);
    clock_.stays_--;
    own_.wall_nanos = clock_.idle_since_ = nanos_of(CLOCK_MONOTONIC);
}

// Returns the time that the thread has waited for them.
uint64_t BoardClock::Stay::count_cycles(uint64_t cycle) {
    const uint64_t nanos = (cycle - own_.cycle) * kNanosPerCycle;
    const uint64_t covered = std::min(nanos, own_.lead);
    own_.cycle = cycle;
    own_.lead -= covered;
    own_.position += nanos - covered;
    own_.spent += nanos - covered;
    return nanos - covered;
}

void BoardClock::Stay::follow_fabric() { count_cycles(clock_.cycles()); }

void BoardClock::Stay::ran_until(uint64_t cycle) {
    follow_fabric();
    const uint64_t waited = count_cycles(cycle);
    const std::lock_guard lock(clock_.mutex_);
    clock_.cycles_.store(cycle, std::memory_order_relaxed);
    clock_.latest_ = std::max(clock_.latest_ + waited, own_.position);
    clock_.fabric_position_ = own_.position;
}

void BoardClock::Stay::note_access() {
    follow_fabric();
    own_.lead = 0;
}

void BoardClock::Stay::work(uint64_t nanos) {
    own_.lead += nanos;
    own_.position += nanos;
    own_.spent += nanos;
}

uint64_t BoardClock::Stay::cycles_behind() const { return own_.lead / kNanosPerCycle; }

bool BoardClock::Stay::is_ahead() const {
    const std::lock_guard lock(clock_.mutex_);
    return clock_.fabric_position_ < own_.position;
}

void BoardClock::Stay::catch_up() {
    const std::lock_guard lock(clock_.mutex_);
    own_.position = std::max(own_.position, clock_.latest_);
}

uint64_t BoardClock::Stay::position() const { return own_.position; }

uint64_t BoardClock::Stay::spent() const { return own_.spent; }
