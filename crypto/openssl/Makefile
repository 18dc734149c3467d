# Builds juggle.so, the OpenSSL provider, and the client of its benchmark. With CROSS=1, and CC to match, they are
# built for another processor. The target "tests" builds the provider and its test program with the sanitizers.
VERSION  := $(shell sed -n 's|^  <version>\(.*\)</version>$$|\1|p' ../../pom.xml)
PLATFORM := linux-$(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
FLAGS    := -std=c11 -D_GNU_SOURCE -DJUGGLE_VERSION='"$(VERSION)"' -Wall -Wextra -Wconversion -Werror -pthread
# Threads of the program may be in the provider's code until it exits.
MODULE   := -fPIC -shared -fvisibility=hidden -Wl,-z,nodelete,-z,now,--no-undefined
SOURCES  := $(wildcard src/main/c/*.[ch])
OUT      := target/native/$(PLATFORM)
CRYPTO   := -lcrypto
ifdef CROSS
CRYPTO   := target/cross/$(PLATFORM)/libcrypto.so
# The headers that differ by processor do so only for big numbers, which the provider does not use.
FLAGS    += -idirafter /usr/include/$(shell gcc -dumpmachine)
endif

all: $(OUT)/juggle.so $(OUT)/juggle-speed

$(OUT)/juggle.so: $(SOURCES) $(filter %.so,$(CRYPTO))
	mkdir -p $(@D)
	$(CC) $(FLAGS) $(MODULE) -O2 -flto -s $(filter %.c,$^) $(CRYPTO) -o $@

$(OUT)/juggle-speed: src/main/c/bench/juggle-speed.c $(filter %.so,$(CRYPTO))
	mkdir -p $(@D)
	$(CC) $(FLAGS) -O2 -s $< $(CRYPTO) -o $@

# Debian has no OpenSSL for its cross compilers. The linker needs only its names; the board's own library is loaded.
target/cross/$(PLATFORM)/libcrypto.so:
	mkdir -p $(@D)
	nm -D --defined-only $$(gcc -print-file-name=libcrypto.so) | sed -n 's/.* T \([^@]*\).*/void \1(void) {}/p' | \
		$(CC) -x c -shared -fPIC -Wl,-soname,libcrypto.so.3 - -o $@

tests: $(foreach kind,address thread,target/$(kind)/juggle.so target/$(kind)/random_calls)

SANITIZE = -O1 -g -fsanitize=$*,undefined -fno-sanitize-recover=all

target/%/juggle.so: $(SOURCES)
	mkdir -p $(@D)
	$(CC) $(FLAGS) $(MODULE) $(SANITIZE) $(filter %.c,$^) $(CRYPTO) -o $@

target/%/random_calls: src/test/c/random_calls.c
	mkdir -p $(@D)
	$(CC) $(FLAGS) $(SANITIZE) $< $(CRYPTO) -o $@

.PHONY: all tests
.DELETE_ON_ERROR:
