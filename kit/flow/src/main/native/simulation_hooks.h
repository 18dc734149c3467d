// Comes before all of Verilator's code, so that a model neither prints nor ends the process by itself.
#ifndef JUGGLE_SIMULATION_HOOKS_H
#define JUGGLE_SIMULATION_HOOKS_H

#include <string>

#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_USER_FATAL
#define VL_USER_WARN
#define VL_PRINTF juggle_hooks::print

namespace juggle_hooks {

// Thrown where a model cannot go on.
struct Ended {
    std::string why;
};

// Hears what the one model of a library says. Without one, a model's complaint aborts.
class Audience {
  public:
    virtual void hear(const char *text) = 0;
    // It ran $finish or $stop, as an assertion that fails also does.
    virtual void hear_stop(const std::string &place, bool is_finish) = 0;

  protected:
    ~Audience() = default;
};

extern Audience *audience;

// Rounds of the model's loops that this cycle may still take.
extern long rounds_left;

[[noreturn]] void end_endless_loop();

int print(const char *format, ...) __attribute__((format(printf, 1, 2)));

}  // namespace juggle_hooks

#endif
