// Comes between prelude.h and a core's generated code, so that a loop in its Verilog cannot hang the host.
#if __has_include(<verilated_dpi.h>)
#include <verilated_dpi.h>
#endif

// Verilator writes every loop that it does not unroll as a while.
#define while(...) \
    while ((__VA_ARGS__) && (--juggle_hooks::rounds_left >= 0 || (juggle_hooks::end_endless_loop(), false)))
