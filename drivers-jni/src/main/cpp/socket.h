#ifndef JUGGLE_SOCKET_H
#define JUGGLE_SOCKET_H

#include <optional>

#include "faults.h"
#include "loaded_core.h"
#include "noise.h"
#include "static_design.h"
#include "upset_bit.h"

// What lies behind one socket of the static design: a core, garbage, or frames being written.
class Socket {
  public:
    Socket(int index, StaticDesign &design, const uint64_t &now, Faults &faults, Noise &noise)
        : index_(index), design_(design), now_(now), faults_(faults), noise_(noise) {}

    // The region's outputs carry noise from now until it is finished.
    void begin_rewrite();

    // With no core, the outputs stay at whatever they last were.
    void finish_rewrite(std::unique_ptr<LoadedCore> core);

    bool is_being_rewritten() const { return rewriting_; }

    // Returns whether the region is at rest.
    bool cycle(unsigned stall_percent) {
        if (core_ == nullptr && !rewriting_) return true;
        if (at_rest_ && design_.left_alone(index_) && stall_percent == 0 && faults_.is_empty()) return true;
        return at_rest_ = drive(stall_percent);
    }

    juggle_pins_in inputs() const;
    const juggle_pins_out &outputs() const { return outputs_; }

    // Why the simulation of the last core has ended, or nothing.
    const std::string &why_stopped() const { return core_ != nullptr ? core_->why_stopped() : no_reason_; }

    // Starts or stops noting the signals inside the core. Returns their VCD declarations.
    std::string trace(bool on);

    // Their changes since this was last asked.
    std::string take_trace() { return is_traced_ && core_ != nullptr ? core_->take_trace() : std::string(); }

  private:
    bool drive(unsigned stall_percent);
    bool run_core(juggle_pins_in all_in, unsigned stall_percent, juggle_pins_out &all_out);
    juggle_pins_out garbage();
    void put(StreamPins &pins) const;
    void put_memory(GuardPins &pins) const;

    const int index_;
    StaticDesign &design_;
    const uint64_t &now_;
    Faults &faults_;
    Noise &noise_;
    std::unique_ptr<LoadedCore> core_;
    juggle_pins_out outputs_{};
    const std::string no_reason_;
    std::string declarations_;
    bool is_traced_ = false;
    bool at_rest_ = false;
    bool rewriting_ = false;
    bool answers_wrongly_ = false;
    std::optional<UpsetBit> upset_;
    bool beat_is_offered_ = false;
};

#endif
