# Compiles Verilator's runtime, once for the static design and all cores.
include $(dir $(lastword $(MAKEFILE_LIST)))verilator.mk

OBJECTS := $(addprefix $(dir $(RUNTIME)),verilated.o verilated_threads.o verilated_vcd_c.o)
HOOKS   := $(dir $(RUNTIME))simulation_hooks.o

$(RUNTIME): $(OBJECTS) $(HOOKS)
	$(AR) rcs $@ $^

$(OBJECTS): $(dir $(RUNTIME))%.o: $(VERILATOR_INCLUDE)/%.cpp $(FLOW)/verilator.mk $(FLOW)/simulation_hooks.h
	mkdir -p $(@D)
	$(CXX) $(MODEL_CXXFLAGS) -w -Os -c $< -o $@

$(HOOKS): $(FLOW)/simulation_hooks.cpp $(FLOW)/verilator.mk $(FLOW)/simulation_hooks.h
	mkdir -p $(@D)
	$(CXX) $(MODEL_CXXFLAGS) $(WARNINGS) -Os -c $< -o $@
