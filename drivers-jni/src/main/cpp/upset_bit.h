#ifndef JUGGLE_UPSET_BIT_H
#define JUGGLE_UPSET_BIT_H

#include <cstdint>

#include "noise.h"

// One flipped bit in the table of a LUT with six inputs, which shows for one of their 64 values.
class UpsetBit {
  public:
    explicit UpsetBit(Noise &noise) {
        // The low half of a word, so that the LUT also lies in the path of a register.
        while (__builtin_popcount(inputs_) < kInputs) inputs_ |= 1U << noise.bits() % 32;
        entry_ = static_cast<uint32_t>(noise.bits()) & inputs_;
    }

    template <typename Word>
    void spoil(Word &word) const {
        if ((word & inputs_) == entry_) word ^= 1;
    }

  private:
    static constexpr int kInputs = 6;

    uint32_t inputs_ = 0;
    uint32_t entry_;
};

#endif
