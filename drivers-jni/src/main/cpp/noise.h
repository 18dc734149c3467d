#ifndef JUGGLE_NOISE_H
#define JUGGLE_NOISE_H

#include <cstdint>
#include <random>

// Seeded, so that a run with garbage or back-pressure repeats exactly.
class Noise {
  public:
    explicit Noise(uint64_t seed) : engine_(seed) {}

    uint64_t bits() { return engine_(); }

    bool chance(unsigned percent) { return percent != 0 && engine_() % 100 < percent; }

  private:
    std::mt19937_64 engine_;
};

#endif
