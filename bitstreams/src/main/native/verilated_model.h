// The one place that reaches into Verilator's generated code.
#ifndef JUGGLE_VERILATED_MODEL_H
#define JUGGLE_VERILATED_MODEL_H

#include <verilated.h>

#include <array>
#include <cstring>

// Defines Prefix_access for VerilatedModelOf. A model's own eval() is avoided because it creates a
// thread-local queue, whose destructor would keep dlclose from ever unloading the library.
#define JUGGLE_VERILATED_ACCESS(Prefix)                                       \
    void Prefix##___024root___eval_static(Prefix##___024root *);              \
    void Prefix##___024root___eval_initial(Prefix##___024root *);             \
    void Prefix##___024root___eval_settle(Prefix##___024root *);              \
    void Prefix##___024root___eval(Prefix##___024root *);                     \
    struct Prefix##_access {                                                  \
        using Model = Prefix;                                                 \
        using Pins = Prefix##___024root;                                      \
        using State = Prefix##__Syms;                                         \
        static void initialize(Pins *pins) {                                  \
            Prefix##___024root___eval_static(pins);                           \
            Prefix##___024root___eval_initial(pins);                          \
            Prefix##___024root___eval_settle(pins);                           \
        }                                                                     \
        static void evaluate(Pins *pins) { Prefix##___024root___eval(pins); } \
    }

// A model with its own context, which can tell whether a cycle changed anything.
template <typename Access>
class VerilatedModelOf {
  public:
    using Pins = typename Access::Pins;

    VerilatedModelOf() : model_(single_threaded(context_)) { Access::initialize(model_.rootp); }

    // The model's destructor looks for its context in a thread-local.
    ~VerilatedModelOf() { Verilated::threadContextp(&context_); }

    Pins &pins() { return *model_.rootp; }

    void settle() { set_clock(0); }

    void clock_edge() { set_clock(1); }

    void remember_state() { std::memcpy(remembered_.data(), state(), remembered_.size()); }

    bool state_is_as_remembered() const { return std::memcmp(remembered_.data(), state(), remembered_.size()) == 0; }

  private:
    static VerilatedContext *single_threaded(VerilatedContext &context) {
        context.threads(1);
        return &context;
    }

    void set_clock(int level) {
        model_.rootp->clk = level;
        Access::evaluate(model_.rootp);
    }

    const void *state() const { return model_.rootp->vlSymsp; }

    VerilatedContext context_;
    typename Access::Model model_;
    std::array<unsigned char, sizeof(typename Access::State)> remembered_{};
};

#endif
