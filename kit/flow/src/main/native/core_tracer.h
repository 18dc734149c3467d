// Passes the signals inside a core to the board's waveform.
#ifndef JUGGLE_CORE_TRACER_H
#define JUGGLE_CORE_TRACER_H

#include <verilated_vcd_c.h>

#include "juggle_model.h"

class CoreTracer : private VerilatedVcdFile {
  public:
    template <typename Model>
    CoreTracer(Model &model, const juggle_listener &listener) : listener_(listener), vcd_(this) {
        model.trace(&vcd_, kAllLevels);
        vcd_.open("the board's waveform");
        vcd_.flush();
    }

    ~CoreTracer() override { vcd_.close(); }

    template <typename Model>
    void record(Model &model) {
        // The model's own eval() would set this.
        model.rootp->vlSymsp->__Vm_activity = true;
        vcd_.dump(++samples_);
        vcd_.flush();
    }

  private:
    static constexpr int kAllLevels = 99;

    bool open(const std::string &) override { return true; }

    void close() override {}

    ssize_t write(const char *text, ssize_t size) override {
        listener_.traces(listener_.self, text, static_cast<size_t>(size));
        return size;
    }

    const juggle_listener &listener_;
    VerilatedVcdC vcd_;
    uint64_t samples_ = 0;
};

#endif
