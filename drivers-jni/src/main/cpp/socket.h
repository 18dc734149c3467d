#ifndef JUGGLE_SOCKET_H
#define JUGGLE_SOCKET_H

#include <utility>

#include "faults.h"
#include "loaded_core.h"
#include "noise.h"
#include "static_design.h"

// What lies behind one socket of the static design: a core, garbage, or frames being written.
class Socket {
  public:
    Socket(int index, Faults &faults, Noise &noise) : index_(index), faults_(faults), noise_(noise) {}

    // The region's outputs carry noise from now until it is finished.
    void begin_rewrite();

    // With no core, the outputs stay at whatever they last were.
    void finish_rewrite(std::unique_ptr<LoadedCore> core);

    bool is_being_rewritten() const { return rewriting_; }

    // Returns whether the region is at rest.
    bool cycle(StaticPins &pins, unsigned stall_percent) {
        return (core_ == nullptr && !rewriting_) || drive(pins, stall_percent);
    }

    // Whether the outputs have changed since this was last asked.
    bool take_change() { return std::exchange(changed_, false); }

    juggle_socket_inputs inputs(const StaticPins &pins) const;

    const juggle_socket_outputs &outputs() const { return outputs_; }

  private:
    bool drive(StaticPins &pins, unsigned stall_percent);
    bool run_core(juggle_socket_inputs in, unsigned stall_percent, juggle_socket_outputs &out);
    juggle_socket_outputs garbage();
    void put(StaticPins &pins) const;

    const int index_;
    Faults &faults_;
    Noise &noise_;
    std::unique_ptr<LoadedCore> core_;
    juggle_socket_outputs outputs_{};
    bool changed_ = false;
    bool rewriting_ = false;
    bool answers_wrongly_ = false;
    bool beat_is_offered_ = false;
};

#endif
