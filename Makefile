VERSION = 1.0.0
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla -Wundef \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wwrite-strings -Wpointer-arith \
	-Wno-missing-field-initializers -Wno-overlength-strings
DEFINES = -Ilib -I$(BUILD)/gen -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DWG_VERSION='"$(VERSION)"'
# These follow the user's flags, because the same bytes on every machine depend on them.
EXACT = -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math
COMPILE = $(CC) -std=c17 $(WARNINGS) $(DEFINES) $(CPPFLAGS) $(CFLAGS) $(EXACT) -pthread
LINK = $(CC) $(filter-out -Ofast -ffast-math,$(CFLAGS)) $(LDFLAGS) -pthread
LIBS = -lpng -lz -lm
# Kernels are vectorised unless the build is meant to be unoptimised.
KERNEL_FLAGS = $(if $(filter -O2 -Os,$(CFLAGS)),-O3)

# Reading Tiled's files takes expat and jansson. Without them everything else builds.
TILED ?= $(shell $(CC) $(CPPFLAGS) -include expat.h -include jansson.h -E -x c /dev/null \
	>/dev/null 2>&1 && echo yes)
TILED := $(TILED)
TILED_SOURCES = $(wildcard lib/exchange/tiled_read/*.c) tools/wgen-import/tiled.c \
	tools/wgen-import/kit.c $(wildcard test/*/tiled*.c)
TILED_LIBS = $(if $(filter yes,$(TILED)),-lexpat -ljansson)
sources = $(sort $(filter-out $(if $(TILED_LIBS),,$(TILED_SOURCES)),$(wildcard $(1))))

LIB_SOURCES := $(call sources,lib/*/*.c lib/*/*/*.c)
KERNELS := $(filter %.simd.c,$(LIB_SOURCES))
WIDE_SETS := $(if $(filter x86_64% amd64%,$(shell $(CC) -dumpmachine)),avx2 avx512)
LIB_OBJECTS := $(LIB_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/gen/shared.o \
	$(foreach set,$(WIDE_SETS),$(KERNELS:%.c=$(BUILD)/%.$(set).o))
LIBRARY = $(BUILD)/libwgen.a
SHARED := $(sort $(filter-out share/pictures/% share/examples/%,$(wildcard share/*/*.*)))
FAMILIES := $(patsubst lib/check/%_family.c,%,$(filter lib/check/%_family.c,$(LIB_SOURCES)))

FILE_TOOLS := $(patsubst tools/%.c,%,$(wildcard tools/*.c))
FOLDER_TOOLS := $(patsubst tools/%/main.c,%,$(wildcard tools/*/main.c))
TOOLS := $(sort $(FILE_TOOLS) $(FOLDER_TOOLS))
UNITS := $(patsubst %.c,$(BUILD)/%,$(call sources,test/unit/*.c))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(call sources,test/fuzz/*.c))
commands = $(filter-out main,$(basename $(notdir $(call sources,tools/$(1)/*.c))))
RUN = PATH="$(abspath $(BUILD))/bin:$$PATH" WGEN_BUILD="$(abspath $(BUILD))"

all: $(TOOLS:%=$(BUILD)/bin/%)

# Writes $(1) to the target only if it differs, so that a list is a prerequisite like any file.
record = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@

$(BUILD)/gen/objects.list: FORCE
	$(call record,$(LIB_OBJECTS) $(SHARED))
$(BUILD)/gen/families.h: FORCE
	$(call record,$(hash)define WG_FAMILIES(X) $(FAMILIES:%=X(%)))
$(BUILD)/gen/%/commands.h: FORCE
	$(call record,$(hash)define WG_COMMANDS(X) $(patsubst %,X(%),$(call commands,$*)))
hash := \#
GENERATED = $(BUILD)/gen/families.h $(FOLDER_TOOLS:%=$(BUILD)/gen/%/commands.h)

$(BUILD)/gen/shared.c: lib/base/embed.sh $(SHARED) $(BUILD)/gen/objects.list
	@sh lib/base/embed.sh $(SHARED) >$@
$(BUILD)/gen/shared.o: $(BUILD)/gen/shared.c
	$(COMPILE) -c $< -o $@

$(BUILD)/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(COMPILE) $(if $(filter %.simd.c,$<),$(KERNEL_FLAGS)) -MMD -MP -c $< -o $@
$(BUILD)/%.avx2.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(KERNEL_FLAGS) -DWG_FOR_AVX2 -mavx2 -mbmi2 -MMD -MP -c $< -o $@
$(BUILD)/%.avx512.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(KERNEL_FLAGS) -DWG_FOR_AVX512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi2 \
		-mprefer-vector-width=512 -MMD -MP -c $< -o $@

$(LIBRARY): $(LIB_OBJECTS) $(BUILD)/gen/objects.list
	@rm -f $@
	@$(AR) qcs $@ $(LIB_OBJECTS)

$(FILE_TOOLS:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $(BUILD)/tools/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $^ $(LIBS) -o $@
tool_objects = $(patsubst %.c,$(BUILD)/%.o,$(call sources,tools/$(1)/*.c))
$(foreach tool,$(FOLDER_TOOLS),$(eval $(BUILD)/bin/$(tool): $(call tool_objects,$(tool))))
$(FOLDER_TOOLS:%=$(BUILD)/bin/%): $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(LIBRARY) $(if $(filter %-import,$@),$(TILED_LIBS)) $(LIBS) -o $@
$(UNITS): %: %.o $(LIBRARY)
	$(LINK) $^ $(TILED_LIBS) $(LIBS) -o $@
$(FUZZERS): %: %.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer $^ $(TILED_LIBS) $(LIBS) -o $@

units: $(UNITS)
fuzzers: $(FUZZERS)

TESTS ?= test
test: all units
	@$(RUN) bats $(TESTS)

# Formats and analyses FILES, or all the C.
FILES ?= $(shell find lib tools test -name '*.[ch]' | sort)
format:
	clang-format -i $(FILES)
tidy: $(GENERATED)
	@printf '%s\n' $(filter %.c,$(FILES)) | xargs -P 2 -I {} clang-tidy --quiet {} -- \
		-std=c17 $(WARNINGS) $(DEFINES) $(CPPFLAGS)

clean:
	rm -rf $(BUILD)

.PHONY: all units fuzzers test format tidy clean FORCE
.SECONDARY:
.DELETE_ON_ERROR:
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
