# Turns NAME_core.v into a model for the virtual board, and that into a bitstream for each region that is
# large enough. Run it in the co-module's folder, once its Java is compiled; JDK is the JDK's home.
include $(dir $(lastword $(MAKEFILE_LIST)))verilator.mk

SOURCES   ?= src/main/verilog
GENERATED ?= target/generated-sources/annotations
INTO      ?= target/classes

OUT    := target/cores/$(NAME)
TOP    := $(NAME)_core
BITSTREAMS := $(FLOW)/../../../../../bitstreams/target/classes
SLOTS   = $(or $(shell sed -n 's|^// slots: *\([0-9]*\).*|\1|p' $(SOURCES)/$(TOP).v),1)
INPUTS ?= $(wildcard $(SOURCES)/* $(GENERATED)/*.vh) $(filter-out $(RTL)/static/%,$(RTL_FILES))

$(INTO)/$(NAME)_r01.bit: $(OUT)/core.so $(wildcard $(BITSTREAMS)/org/juggle/bitstreams/virtual/*.class)
	"$(JDK)/bin/java" -cp $(FLOW)/../../../target/classes:$(BITSTREAMS) org.juggle.flow.PackCore $< $(@D) $(NAME) $(SLOTS)

$(OUT)/core.so: $(OUT)/core_model.o $(OUT)/model/cold.o $(RUNTIME) $(FLOW)/exports.map
	$(CXX) $(MODEL_LDFLAGS) -Wl,--wrap=fopen,--wrap=fopen64,--wrap=system -s \
		$(OUT)/core_model.o $(OUT)/model/*.o $(RUNTIME) -o $@

$(OUT)/core_model.o: $(FLOW)/core_model.cpp $(wildcard $(FLOW)/*.h $(OUT)/core_facts.h) $(OUT)/model/cold.o
	$(CXX) $(PRELUDE) $(MODEL_CXXFLAGS) $(WARNINGS) -O2 -isystem $(OUT)/model -iquote $(OUT) -c $< -o $@

$(OUT)/model/cold.o: $(OUT)/model/Vcore.h $(FLOW)/bounded_loops.h $(RUNTIME)
	$(call compile_model,$(@D),-include $(FLOW)/bounded_loops.h)

# CoreFlow runs Verilator itself, as it takes any sources and reads the warnings.
ifndef VERILATED
$(OUT)/model/Vcore.h: $(INPUTS) $(RUNTIME)
	rm -rf $(@D) && mkdir -p $(@D)
	$(VERILATE) --Mdir $(@D) --prefix Vcore -y $(SOURCES) -y $(GENERATED) $(SHARED_RTL) --top-module $(TOP) \
		$(wildcard $(SOURCES)/*.vlt) $(SOURCES)/$(TOP).v
endif
