# What every build of a Verilated model shares. Paths stay relative: make cannot take spaces.
FLOW      := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
RTL       := $(FLOW)/../../../../../rtl
RUNTIME   := $(FLOW)/../../../target/native/libverilated.a
RTL_FILES := $(wildcard $(RTL)/*/*.v $(RTL)/*/*.vh)

VERILATOR_INCLUDE := $(shell verilator --getenv VERILATOR_ROOT)/include
VERILATE := verilator --cc -O3 --x-assign fast --x-initial fast --output-split 0 --no-MMD --no-skip-identical
SHARED_RTL := $(addprefix -y ,$(sort $(dir $(RTL_FILES))))

MODEL_CXXFLAGS := -std=c++17 -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections -faligned-new \
	-isystem $(VERILATOR_INCLUDE) -isystem $(VERILATOR_INCLUDE)/vltstd -include $(FLOW)/simulation_hooks.h
# GCC takes the precompiled one beside the runtime if it is there and suits, and else the text. It must come first.
PRELUDE := -iquote $(dir $(RUNTIME)) -iquote $(FLOW) -include prelude.h
MODEL_LDFLAGS := -shared -pthread -Wl,--gc-sections,--no-undefined,--version-script=$(FLOW)/exports.map
WARNINGS := -Wall -Wextra -Werror

# $(call compile_model,DIR[,OPTIONS]): compiles what Verilator wrote into DIR, as DIR/hot.o and DIR/cold.o.
# Partial redundancy elimination would copy a model's registers to the stack, and double the size of its code.
define compile_model
	cd $1 && rm -f *.cc && for f in V*.cpp; do case $$f in *Slow.cpp) t=cold ;; *) t=hot ;; esac; \
		echo "#include \"$$f\"" >>$$t.cc; done
	$(CXX) $(PRELUDE) $(MODEL_CXXFLAGS) $2 -w -O2 -fno-tree-pre -c $1/hot.cc -o $1/hot.o
	$(CXX) $(PRELUDE) $(MODEL_CXXFLAGS) $2 -w -O1 -c $1/cold.cc -o $1/cold.o
endef

.DELETE_ON_ERROR:
