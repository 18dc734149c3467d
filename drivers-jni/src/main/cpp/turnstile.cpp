#include "turnstile.h"

Turnstile::Visit::Visit(Turnstile &turnstile) : turnstile_(turnstile) {
    std::unique_lock lock(turnstile_.mutex_);
    turnstile_.newcomers_++;
    turnstile_.await_turn(lock);
    turnstile_.newcomers_--;
}

Turnstile::Visit::~Visit() {
    const std::lock_guard lock(turnstile_.mutex_);
    if (++turnstile_.serving_ != turnstile_.next_ticket_) turnstile_.turn_changed_.notify_all();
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

bool Turnstile::is_occupied() {
    const std::lock_guard lock(mutex_);
    return serving_ != next_ticket_;
}
