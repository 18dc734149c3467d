// What every model's code begins with. It is precompiled, as reading it takes longer than compiling a small core.
#include "simulation_hooks.h"

#include <verilated.h>
#include <verilated_vcd_c.h>

#include <memory>
#include <string_view>
