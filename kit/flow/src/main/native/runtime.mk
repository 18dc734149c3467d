# Compiles Verilator's runtime and headers, once for the static design and all cores.
include $(dir $(lastword $(MAKEFILE_LIST)))verilator.mk

OBJECTS := $(addprefix $(dir $(RUNTIME)),verilated.o verilated_threads.o verilated_vcd_c.o)
HOOKS   := $(dir $(RUNTIME))simulation_hooks.o
HEADERS := $(dir $(RUNTIME))prelude.h.gch

$(RUNTIME): $(HEADERS) $(OBJECTS) $(HOOKS)
	$(AR) rcs $@ $(OBJECTS) $(HOOKS)

$(HEADERS): $(FLOW)/prelude.h $(FLOW)/verilator.mk $(FLOW)/simulation_hooks.h $(VERILATOR_INCLUDE)/verilated.h
	mkdir -p $(@D)
	$(CXX) $(MODEL_CXXFLAGS) $(WARNINGS) -O2 -x c++-header $< -o $@

$(OBJECTS): $(dir $(RUNTIME))%.o: $(VERILATOR_INCLUDE)/%.cpp $(FLOW)/verilator.mk $(FLOW)/simulation_hooks.h
	mkdir -p $(@D)
	$(CXX) $(MODEL_CXXFLAGS) -w -Os -c $< -o $@

$(HOOKS): $(FLOW)/simulation_hooks.cpp $(FLOW)/verilator.mk $(FLOW)/simulation_hooks.h
	mkdir -p $(@D)
	$(CXX) $(MODEL_CXXFLAGS) $(WARNINGS) -Os -c $< -o $@
