# Turns each NAME_core.v of a co-module into a virtual bitstream for each region that is large enough.
# Run it in the co-module's folder; JDK is the JDK's home. NAME picks one core. A core takes SLOTS
# slots, unless its file has a line such as "// slots: 2".
THIS := $(lastword $(MAKEFILE_LIST))
include $(dir $(THIS))verilator.mk

SOURCES ?= src/main/verilog
INTO    ?= target/classes
SLOTS   ?= 1

ifeq ($(NAME),)
CORES := $(patsubst $(SOURCES)/%_core.v,%,$(wildcard $(SOURCES)/*_core.v))
.PHONY: all $(CORES)
all: $(CORES)
$(CORES):
	$(MAKE) -f $(THIS) NAME=$@
else
OUT    := target/cores/$(NAME)
TOP    := $(NAME)_core
PACKER := $(FLOW)/../../../target/classes
NEEDED := $(or $(shell sed -n 's|^// slots: *\([0-9]*\).*|\1|p' $(SOURCES)/$(TOP).v),$(SLOTS))

$(INTO)/$(NAME)_r01.bit: $(OUT)/core.so $(wildcard $(PACKER)/org/juggle/bitstreams/virtual/*.class) pom.xml
	rm -f $(@D)/$(NAME)_r*.bit
	"$(JDK)/bin/java" -cp $(PACKER) org.juggle.bitstreams.flow.PackCore $< $(@D) $(NAME) $(NEEDED)

$(OUT)/core.so: $(OUT)/core_model.o $(OUT)/model/cold.o $(RUNTIME) $(FLOW)/exports.map
	$(CXX) $(MODEL_LDFLAGS) -s $(OUT)/core_model.o $(OUT)/model/*.o $(RUNTIME) -o $@

$(OUT)/core_model.o: $(FLOW)/core_model.cpp $(wildcard $(FLOW)/*.h) $(OUT)/model/cold.o
	$(CXX) $(MODEL_CXXFLAGS) $(WARNINGS) -O2 -isystem $(OUT)/model -c $< -o $@

$(OUT)/model/cold.o: $(wildcard $(SOURCES)/*) $(filter-out $(RTL)/static/%,$(RTL_FILES)) $(RUNTIME)
	rm -rf $(@D) && mkdir -p $(@D)
	$(VERILATE) --Mdir $(@D) --prefix Vcore -y $(SOURCES) --top-module $(TOP) $(SOURCES)/$(TOP).v
	$(call compile_model,$(@D))
endif
