// The one place that reaches into Verilator's generated code.
#ifndef JUGGLE_VERILATED_MODEL_H
#define JUGGLE_VERILATED_MODEL_H

#include <verilated.h>

#include <array>
#include <cstring>

// Defines Prefix_access for VerilatedModelOf. In Debian's Verilators a model's own eval() creates a
// thread-local queue, whose destructor keeps dlclose from ever unloading the library, so the
// functions behind it are called directly. Later releases lack them, hence the weak declarations.
#define JUGGLE_VERILATED_ACCESS(Prefix)                                                 \
    __attribute__((weak)) void Prefix##___024root___eval_static(Prefix##___024root *);  \
    __attribute__((weak)) void Prefix##___024root___eval_initial(Prefix##___024root *); \
    __attribute__((weak)) void Prefix##___024root___eval_settle(Prefix##___024root *);  \
    __attribute__((weak)) void Prefix##___024root___eval(Prefix##___024root *);         \
    struct Prefix##_access {                                                            \
        using Model = Prefix;                                                           \
        using Pins = Prefix##___024root;                                                \
        using State = Prefix##__Syms;                                                   \
        static bool is_direct() {                                                       \
            return Prefix##___024root___eval_settle && Prefix##___024root___eval;       \
        }                                                                               \
        static void initialize(Model &model) {                                          \
            if (!is_direct()) return model.eval();                                      \
            Prefix##___024root___eval_static(model.rootp);                              \
            Prefix##___024root___eval_initial(model.rootp);                             \
            Prefix##___024root___eval_settle(model.rootp);                              \
        }                                                                               \
        static void evaluate(Model &model) {                                            \
            is_direct() ? Prefix##___024root___eval(model.rootp) : model.eval();        \
        }                                                                               \
    }

// A model with its own context, which can tell whether a cycle changed anything.
template <typename Access>
class VerilatedModelOf {
  public:
    using Pins = typename Access::Pins;

    VerilatedModelOf() : model_(single_threaded(context_)) {}

    // Runs the initial blocks. It comes before all else.
    void initialize() { Access::initialize(model_); }

    typename Access::Model &model() { return model_; }

    VerilatedContext &context() { return context_; }

    // The model's destructor looks for its context in a thread-local.
    ~VerilatedModelOf() { Verilated::threadContextp(&context_); }

    Pins &pins() { return *model_.rootp; }

    void settle() { set_clock(0); }

    void clock_edge() { set_clock(1); }

    // Both in one evaluation, where nobody looks at the outputs in between and all logic is on the rising edge.
    void take_edge() {
        if (!forget_clock(pins(), 0)) settle();
        clock_edge();
    }

    void remember_state() { std::memcpy(remembered_.data(), state(), remembered_.size()); }

    bool state_is_as_remembered() const { return std::memcmp(remembered_.data(), state(), remembered_.size()) == 0; }

  private:
    static VerilatedContext *single_threaded(VerilatedContext &context) {
        context.threads(1);
        context.traceEverOn(true);
        return &context;
    }

    // Only some Verilators have the clock's last level under this name.
    template <typename Root>
    static auto forget_clock(Root &root, int) -> decltype(root.__Vtrigrprev__TOP__clk = 0, true) {
        root.__Vtrigrprev__TOP__clk = 0;
        return true;
    }
    static bool forget_clock(Pins &, long) { return false; }

    void set_clock(int level) {
        model_.rootp->clk = level;
        Access::evaluate(model_);
    }

    const void *state() const { return model_.rootp->vlSymsp; }

    VerilatedContext context_;
    typename Access::Model model_;
    std::array<unsigned char, sizeof(typename Access::State)> remembered_{};
};

#endif
