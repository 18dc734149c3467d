# Compiles Verilator's runtime, once for the static design and all cores.
include $(dir $(lastword $(MAKEFILE_LIST)))verilator.mk

OBJECTS := $(addprefix $(dir $(RUNTIME)),verilated.o verilated_threads.o)

$(RUNTIME): $(OBJECTS)
	$(AR) rcs $@ $^

$(OBJECTS): $(dir $(RUNTIME))%.o: $(VERILATOR_INCLUDE)/%.cpp $(FLOW)/verilator.mk
	mkdir -p $(@D)
	$(CXX) $(MODEL_CXXFLAGS) -w -Os -c $< -o $@
