#include "turnstile.h"

#include <chrono>

namespace {

uint64_t host_nanos() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return static_cast<uint64_t>(std::chrono::duration_cast<std::chrono::nanoseconds>(now).count());
}

}  // namespace

Turnstile::Visit::Visit(Turnstile &turnstile) : turnstile_(turnstile) {
    std::unique_lock lock(turnstile_.mutex_);
    if (turnstile_.serving_ == turnstile_.next_ticket_) {
        turnstile_.nanos_outside_ += host_nanos() - turnstile_.empty_since_;
    }
    turnstile_.newcomers_++;
    turnstile_.await_turn(lock);
    turnstile_.newcomers_--;
}

Turnstile::Visit::~Visit() {
    const std::lock_guard lock(turnstile_.mutex_);
    if (++turnstile_.serving_ == turnstile_.next_ticket_) {
        turnstile_.empty_since_ = host_nanos();
    } else {
        turnstile_.turn_changed_.notify_all();
    }
}

void Turnstile::Visit::give_way() {
    std::unique_lock lock(turnstile_.mutex_);
    turnstile_.serving_++;
    turnstile_.turn_changed_.notify_all();
    turnstile_.await_turn(lock);
}

void Turnstile::await_turn(std::unique_lock<std::mutex> &lock) {
    const uint64_t ticket = next_ticket_++;
    turn_changed_.wait(lock, [&] { return serving_ == ticket; });
}

uint64_t Turnstile::nanos_outside() {
    const std::lock_guard lock(mutex_);
    return nanos_outside_ + (serving_ == next_ticket_ ? host_nanos() - empty_since_ : 0);
}
