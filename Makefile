# `make` builds; `make setup` first installs what is missing. docs/architecture.md lists the other targets.

BUILD ?= build
CFLAGS ?= -O2
CXXFLAGS ?= -O2
LUA_CFLAGS ?= $(shell pkg-config --cflags lua5.4 2>/dev/null)
LUA_LIBS ?= $(shell pkg-config --libs lua5.4 2>/dev/null)

# Loading the C++ library, which only CaDiCaL needs, would be a tenth of a short command's time.
CXX_LIBS ?= $(if $(INSTRUMENT),-lstdc++,-l:libstdc++.a)

WARNINGS := -Wall -Wextra -Wshadow
PREPROCESS = -Isrc $(LUA_CFLAGS) -D_GNU_SOURCE $(CPPFLAGS)
COMPILE = $(PREPROCESS) $(WARNINGS) -fPIC -fvisibility=hidden -pthread -MMD -MP $(INSTRUMENT)

HOST_SOURCES := $(wildcard src/host/*.c)
MODULE_SOURCES := $(filter-out $(HOST_SOURCES),$(wildcard src/*/*.c src/*/*/*.c src/*/*.cpp))
objects = $(patsubst src/%,$(BUILD)/objects/%.o,$(1))
HOST_OBJECTS := $(call objects,$(HOST_SOURCES) src/bind/error.c)
MODULE_OBJECTS := $(call objects,$(MODULE_SOURCES))

LOSHU := $(BUILD)/loshu

.PHONY: all setup packages demo bench clean
all: $(LOSHU) $(BUILD)/loshu.so $(BUILD)/lua

setup:
	@scripts/setup install build

# Ordered after `setup` when both are asked for, so that `make -j setup test` works.
packages: $(filter setup,$(MAKECMDGOALS))
	@scripts/setup check build

$(LOSHU): $(HOST_OBJECTS)
	$(CC) $(INSTRUMENT) $(LDFLAGS) -o $@ $^ $(LUA_LIBS) -ledit

# Not linked against Lua: the program that loads it supplies the interpreter.
$(BUILD)/loshu.so: $(MODULE_OBJECTS) $(EXTRA_OBJECTS)
	$(CC) -shared -pthread $(INSTRUMENT) $(LDFLAGS) $(EXTRA_LDFLAGS) -Wl,--exclude-libs,ALL -o $@ $^ \
	    -lyaml -lnettle -lgmp -lcadical $(CXX_LIBS) -lm

# The program looks for its modules beside itself.
$(BUILD)/lua:
	@mkdir -p $(@D)
	ln -sfnr lua $@

$(BUILD)/objects/%.c.o: src/%.c | packages
	@mkdir -p $(@D)
	$(CC) -std=c11 $(COMPILE) $(CFLAGS) -c $< -o $@

$(BUILD)/objects/%.cpp.o: src/%.cpp | packages
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(COMPILE) $(CXXFLAGS) -c $< -o $@

demo: all
	@$(LOSHU) examples/tour.lua

# The plain method that the sweep is timed and checked against.
$(BUILD)/dense: scripts/bench/dense.c
	$(CC) -std=c11 -O3 $(WARNINGS) -o $@ $<

bench: all $(BUILD)/dense
	@$(LOSHU) scripts/bench/run.lua $(ONLY)

clean:
	rm -rf $(BUILD)

include $(wildcard make/*.mk)
-include $(HOST_OBJECTS:.o=.d) $(MODULE_OBJECTS:.o=.d)
