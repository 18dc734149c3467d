# Turns a co-module's Verilog into a virtual bitstream for each region of at least SLOTS slots.
# Run it in the co-module's folder. The core's module is NAME_core, and JDK is the JDK's home.
include $(dir $(lastword $(MAKEFILE_LIST)))verilator.mk

SOURCES ?= src/main/verilog
INTO    ?= target/classes
OUT     := target/core
TOP     := $(NAME)_core
PACKER  := $(FLOW)/../../../target/classes

$(INTO)/$(NAME)_r01.bit: $(OUT)/core.so $(wildcard $(PACKER)/org/juggle/bitstreams/virtual/*.class) pom.xml
	rm -f $(@D)/$(NAME)_r*.bit
	"$(JDK)/bin/java" -cp $(PACKER) org.juggle.bitstreams.flow.PackCore $< $(@D) $(NAME) $(SLOTS)

$(OUT)/core.so: $(OUT)/core_model.o $(OUT)/model/cold.o $(RUNTIME) $(FLOW)/exports.map
	$(CXX) $(MODEL_LDFLAGS) -s $(OUT)/core_model.o $(OUT)/model/*.o $(RUNTIME) -o $@

$(OUT)/core_model.o: $(FLOW)/core_model.cpp $(wildcard $(FLOW)/*.h) $(OUT)/model/cold.o
	$(CXX) $(MODEL_CXXFLAGS) $(WARNINGS) -O2 -isystem $(OUT)/model -c $< -o $@

$(OUT)/model/cold.o: $(wildcard $(SOURCES)/*) $(filter-out $(RTL)/static/%,$(RTL_FILES)) $(RUNTIME)
	rm -rf $(@D) && mkdir -p $(@D)
	$(VERILATE) --Mdir $(@D) --prefix Vcore -y $(SOURCES) --top-module $(TOP) $(SOURCES)/$(TOP).v
	$(call compile_model,$(@D))
