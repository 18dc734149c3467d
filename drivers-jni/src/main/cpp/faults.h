#ifndef JUGGLE_FAULTS_H
#define JUGGLE_FAULTS_H

#include <algorithm>
#include <cstdint>
#include <vector>

// Numbered as org.juggle.board.Fault.code() has them.
enum class Fault {
    kPortStall,
    kPortDeaf,
    kCrcError,
    kHungCore,
    kWrongAnswers,
    kDmaError,
    kLostCompletion,
    kUpsetBit,
    // The process dies: nothing that it does reaches the bus any more. For tests of recovery.
    kHostDeath,
};

// Faults that lie in wait. Each strikes once, at the first chance after its cycle has come.
class Faults {
  public:
    static constexpr int kAnywhere = -1;

    explicit Faults(const uint64_t &now) : now_(now) {}

    void arm(Fault fault, int target, uint64_t after_cycles) { armed_.push_back({fault, target, now_ + after_cycles}); }

    bool is_empty() const { return armed_.empty(); }

    bool strikes(Fault fault, int target = kAnywhere) {
        if (armed_.empty()) return false;
        const auto due = std::find_if(armed_.begin(), armed_.end(), [&](const Armed &armed) {
            return armed.fault == fault && armed.from_cycle <= now_ &&
                   (armed.target == kAnywhere || target == kAnywhere || armed.target == target);
        });
        if (due == armed_.end()) return false;
        armed_.erase(due);
        return true;
    }

    // Each one that has yet to strike, as its number and then its target.
    std::vector<int32_t> waiting() const {
        std::vector<int32_t> pairs;
        for (const Armed &armed : armed_) pairs.insert(pairs.end(), {static_cast<int32_t>(armed.fault), armed.target});
        return pairs;
    }

    // Returns how many had not struck.
    int disarm() {
        const int count = static_cast<int>(armed_.size());
        armed_.clear();
        return count;
    }

  private:
    struct Armed {
        Fault fault;
        int target;
        uint64_t from_cycle;
    };

    const uint64_t &now_;
    std::vector<Armed> armed_;
};

#endif
