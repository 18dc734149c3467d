# Builds libjuggle.so (the drivers) and libjuggle-virtual.so (the virtual board).
# JDK names the JDK's home. With SANITIZE=1 they are built apart, with ASan and UBSan. With CROSS=1,
# and CC, CXX and RUNTIME to match, they are built apart for another processor.
include ../kit/flow/src/main/native/verilator.mk

PLATFORM := linux-$(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
MODEL    := target/native/model
ZLIB     := -lz
ifdef CROSS
OBJ      := target/cross/$(PLATFORM)
MODEL    := $(OBJ)/model
LIB      := target/cross/bundle/native/$(PLATFORM)
OPTIMIZE := -O2 -s -Wno-psabi
ZLIB     := $(OBJ)/libz.so
else ifdef SANITIZE
OBJ      := target/native/sanitized
LIB      := target/sanitized/native/$(PLATFORM)
OPTIMIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
else
OBJ      := target/native/release
LIB      := target/classes/native/$(PLATFORM)
OPTIMIZE := -O2 -s
endif

JNI     := -isystem "$(JDK)/include" -isystem "$(JDK)/include/linux"
HEADERS := $(wildcard src/main/c/*.h src/main/cpp/*.h $(FLOW)/*.h)
VIRTUAL := $(patsubst src/main/cpp/%.cpp,$(OBJ)/%.o,$(wildcard src/main/cpp/*.cpp))

all: $(LIB)/libjuggle-virtual.so $(LIB)/libjuggle.so

$(LIB)/libjuggle.so: $(wildcard src/main/c/*)
	mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) -Wconversion $(OPTIMIZE) -fPIC -fvisibility=hidden -shared $(JNI) $(filter %.c,$^) -o $@

target/test-classes/libstand-in.so: src/test/c/stand_in.c $(wildcard src/main/c/*.h)
	$(CC) -std=c11 $(WARNINGS) -Wconversion -O1 -fPIC -shared $(JNI) -iquote src/main/c $< -o $@

$(LIB)/libjuggle-virtual.so: $(VIRTUAL) $(MODEL)/cold.o $(RUNTIME) $(filter %.so,$(ZLIB))
	mkdir -p $(@D)
	$(CXX) $(MODEL_LDFLAGS) $(OPTIMIZE) $(VIRTUAL) $(MODEL)/*.o $(RUNTIME) $(ZLIB) -ldl -o $@

# Debian has no zlib for its cross compilers. The linker needs only its names; the board's own library is loaded.
$(OBJ)/libz.so:
	mkdir -p $(@D)
	printf 'void %s(void) {}\n' crc32_z uncompress | $(CC) -x c -shared -fPIC -Wl,-soname,libz.so.1 - -o $@

$(OBJ)/%.o: src/main/cpp/%.cpp $(HEADERS) $(MODEL)/verilated
	mkdir -p $(@D)
	$(CXX) $(if $(SANITIZE),,$(PRELUDE)) $(MODEL_CXXFLAGS) $(WARNINGS) $(OPTIMIZE) $(JNI) \
		-isystem $(MODEL) -iquote src/main/c -iquote $(FLOW) -c $< -o $@

$(MODEL)/cold.o: $(MODEL)/verilated
	$(call compile_model,$(@D))

# The parts of juggle_static, with the parameters that it gives them for six regions.
verilate = $(VERILATE) --Mdir $(@D) --prefix V$1 $2 $(SHARED_RTL) $(RTL)/static/$1.v
$(MODEL)/verilated: $(filter $(RTL)/static/% $(RTL)/common/%,$(RTL_FILES)) $(RUNTIME)
	rm -rf $(@D) && mkdir -p $(@D)
	$(call verilate,register_interconnect,-GTARGETS=20)
	$(call verilate,memory_interconnect,-GMASTERS=13)
	$(call verilate,port_tile)
	$(call verilate,stream_tile)
	$(call verilate,guard_tile)
	touch $@
