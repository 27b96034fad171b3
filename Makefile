VERSION = 2.0.0
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

PACKAGES = gcc libc6-dev libpng-dev zlib1g-dev libexpat1-dev libjansson-dev libzstd-dev libtiff-dev \
	libgraphviz-dev clang lld llvm wasi-libc libclang-rt-dev-wasm32 esbuild python3 bats jq mandoc
BENCH_PACKAGES = g++ libcgal-dev libnoise-dev libstb-dev python3-opencv
NODE_PACKAGES = $(if $(shell command -v npm),,nodejs npm)

# What is installed decides how to build, so the goals after `deps` are made by a fresh make.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
LATER = $(filter-out deps,$(MAKECMDGOALS))
.PHONY: deps $(LATER)
.NOTPARALLEL:
deps:
	@sh test/packages.sh $(PACKAGES)
	@$(MAKE) --no-print-directory wasm-sources
$(LATER): deps
	@$(MAKE) --no-print-directory -j $(JOBS) $@
else

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla -Wundef \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wwrite-strings -Wpointer-arith \
	-Wno-missing-field-initializers -Wno-overlength-strings
DEFINES = -Ilib -I$(BUILD)/gen -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DWG_VERSION='"$(VERSION)"'
# These follow the user's flags, because the same bytes on every machine depend on them.
EXACT = -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math
COMPILE = $(CC) -std=c17 $(WARNINGS) $(DEFINES) $(CPPFLAGS) $(CFLAGS) $(EXACT) $(TARGET_FLAGS)
TARGET_FLAGS ?= -pthread -fPIC -fvisibility=hidden
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
# A step shows one short line, or with V=1 the whole command.
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
step = $(if $(V),,@$(if $(SILENT),,printf '%-8s%s\n' $(1) '$(patsubst $(BUILD)/%,%,$@)';))
LINK = $(CC) $(filter-out -Ofast -ffast-math,$(CFLAGS)) $(LDFLAGS) -pthread
LIBS = $(if $(filter ZLIB,$(EXTRAS)),-lz) -lm
# Kernels are vectorised unless the build is meant to be unoptimised.
KERNEL_FLAGS = $(if $(filter -O2 -Os,$(CFLAGS)),-O3)

# Other programs' formats take their own libraries. Without one, everything else builds.
has = $(shell $(CC) $(CPPFLAGS) $(addprefix -include ,$(1)) -E -x c /dev/null >/dev/null 2>&1 && echo yes)
ZLIB ?= $(call has,zlib.h)
PNG ?= $(call has,png.h)
TILED ?= $(if $(filter yes,$(ZLIB)),$(call has,expat.h jansson.h zstd.h))
TIFF ?= $(call has,tiffio.h)
DOT ?= $(call has,graphviz/cgraph.h)
ALL_EXTRAS = ZLIB PNG TILED TIFF DOT
EXTRAS := $(foreach extra,$(ALL_EXTRAS),$(if $(filter yes,$($(extra))),$(extra)))
PNG_SOURCES = %/png_read.c test/fuzz/png.c
TILED_SOURCES = lib/exchange/tiled/read/% test/fuzz/tiled.c
TIFF_SOURCES = %/tiff_read.c test/fuzz/tiff.c
DOT_SOURCES = %/dot_read.c %/dot_plan.c %/dot/import.c test/fuzz/dot.c
ZLIB_NEEDS = reading gzipped streams, which takes zlib
PNG_NEEDS = reading PNG, which takes libpng
TILED_NEEDS = reading the files of Tiled, which takes expat, jansson, zlib and zstd
TIFF_NEEDS = reading GeoTIFF, which takes libtiff
DOT_NEEDS = reading DOT, which takes cgraph
PNG_LIBS = -lpng -lz
TILED_LIBS = -lexpat -ljansson -lzstd
TIFF_LIBS = -ltiff
DOT_LIBS = -lcgraph -lcdt
EXTRA_LIBS = $(foreach extra,$(EXTRAS),$($(extra)_LIBS))
DEFINES += $(EXTRAS:%=-DWG_WITH_%)
LEFT_OUT = $(foreach extra,$(filter-out $(EXTRAS),$(ALL_EXTRAS)),$($(extra)_SOURCES))
# One file of each folder named system serves the operating system; `plain` has no threads.
SYSTEM ?= posix
LEFT_OUT += $(filter-out %/$(SYSTEM).c,$(wildcard lib/*/system/*.c))
LEFT_OUT += $(if $(filter windows,$(SYSTEM)),lib/cli/batch/% tools/wgen-batch.c)
# wgen-atlas holds a page. PAGE names its source, built already, as the tarball's is; or is "no".
WASM_CC ?= clang
CARRIED_PAGE = lib/package/page.inc
can_build_page = $(shell command -v esbuild >/dev/null && echo 'int main(void) { return 0; }' | \
	$(WASM_CC) --target=wasm32-wasi -x c - -o /dev/null 2>/dev/null && echo yes)
ifndef PAGE
PAGE := $(or $(wildcard $(CARRIED_PAGE)),$(if $(can_build_page),$(BUILD)/page/page.inc,no))
endif
PAGE_NEEDS = wgen-atlas, which takes esbuild, and clang with lld and wasi-libc
LEFT_OUT += $(if $(filter no,$(PAGE)),tools/wgen-atlas.c)
sources = $(sort $(filter-out $(LEFT_OUT),$(wildcard $(1))))

LIB_SOURCES := $(filter-out lib/bindings/%,$(call sources,lib/*/*.c lib/*/*/*.c lib/*/*/*/*.c))
KERNELS := $(filter %.simd.c,$(LIB_SOURCES))
WIDE_SETS := $(if $(filter x86_64% amd64%,$(shell $(CC) -dumpmachine)),avx2 avx512)
LIB_OBJECTS := $(LIB_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/gen/shared.o \
	$(foreach set,$(WIDE_SETS),$(KERNELS:%.c=$(BUILD)/%.$(set).o))
# All of lib/, for the tools and the tests. The public libraries leave out lib/cli.
LIBRARY = $(BUILD)/inner.a
PUBLIC_OBJECTS = $(filter-out $(BUILD)/lib/cli/%,$(LIB_OBJECTS))
SONAME = libwgen.so.$(firstword $(subst ., ,$(VERSION)))
PUBLIC_LIBRARIES = $(BUILD)/libwgen.a $(BUILD)/$(SONAME)
SHARED := $(sort $(filter-out share/pictures/% share/examples/% share/atlas/%,$(wildcard share/*/*.*)))
FAMILIES := $(patsubst lib/check/%_family.c,%,$(filter lib/check/%_family.c,$(LIB_SOURCES)))

TOOLS := $(patsubst tools/%.c,%,$(call sources,tools/*.c))
UNITS := $(patsubst %.c,$(BUILD)/%,$(call sources,test/unit/*.c test/library/*.c))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(call sources,test/fuzz/*.c))
BENCHES := $(addprefix $(BUILD)/,$(basename $(wildcard test/bench/*.c test/bench/*.cpp)))
RUN = PATH="$(abspath $(BUILD))/bin:$$PATH" WGEN_BUILD="$(abspath $(BUILD))"

MISSING = $(filter-out $(EXTRAS),$(ALL_EXTRAS)) $(if $(filter no,$(PAGE)),PAGE)
all: $(TOOLS:%=$(BUILD)/bin/%) $(PUBLIC_LIBRARIES)
	@$(foreach part,$(MISSING),echo 'Left out: $($(part)_NEEDS)';)
	@$(if $(strip $(MISSING)),echo 'The rest is in $(BUILD)/bin. On Debian or Ubuntu "make deps all" adds what is left out.')

# Writes $(1) to the target only if it differs, so that a list is a prerequisite like any file.
record = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@

$(BUILD)/gen/objects.list: FORCE
	$(call record,$(LIB_OBJECTS) $(SHARED))
$(BUILD)/gen/flags.list: FORCE
	$(call record,$(subst ',,$(COMPILE)))
$(BUILD)/gen/families.h: FORCE
	$(call record,$(hash)define WG_FAMILIES(X) $(patsubst %,X(%),$(FAMILIES)))
hash := \#
GENERATED = $(BUILD)/gen/families.h

$(BUILD)/gen/shared.c: lib/base/embed.sh $(SHARED) $(BUILD)/gen/objects.list
	@sh lib/base/embed.sh $(SHARED) >$@
$(BUILD)/gen/shared.o: $(BUILD)/gen/shared.c $(BUILD)/gen/flags.list
	$(call step,compile)$(COMPILE) -c $< -o $@

$(BUILD)/%.o: %.c $(BUILD)/gen/flags.list | $(GENERATED)
	@mkdir -p $(@D)
	$(call step,compile)$(COMPILE) $(if $(filter %.simd.c,$<),$(KERNEL_FLAGS)) -MMD -MP -c $< -o $@
$(BUILD)/%.avx2.o: %.c $(BUILD)/gen/flags.list
	@mkdir -p $(@D)
	$(call step,compile)$(COMPILE) $(KERNEL_FLAGS) -DWG_FOR_AVX2 -mavx2 -mbmi2 -MMD -MP -c $< -o $@
$(BUILD)/%.avx512.o: %.c $(BUILD)/gen/flags.list
	@mkdir -p $(@D)
	$(call step,compile)$(COMPILE) $(KERNEL_FLAGS) -DWG_FOR_AVX512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi2 \
		-mprefer-vector-width=512 -MMD -MP -c $< -o $@

$(LIBRARY): $(LIB_OBJECTS) $(BUILD)/gen/objects.list
	@rm -f $@
	@$(AR) qcs $@ $(LIB_OBJECTS)

# The archive is one object, in which every name but the public ones is local.
$(BUILD)/libwgen.a: $(PUBLIC_OBJECTS) $(BUILD)/gen/objects.list
	$(call step,link)$(CC) -r -nostdlib $(PUBLIC_OBJECTS) -o $(BUILD)/wgen.o
	@$(OBJCOPY) --localize-hidden $(BUILD)/wgen.o && rm -f $@ && $(AR) qcs $@ $(BUILD)/wgen.o
$(BUILD)/$(SONAME): $(PUBLIC_OBJECTS) $(BUILD)/gen/objects.list
	$(call step,link)$(LINK) -shared -Wl,-soname,$(SONAME) $(PUBLIC_OBJECTS) $(EXTRA_LIBS) $(LIBS) -o $@
	@ln -sf $(SONAME) $(BUILD)/libwgen.so

$(TOOLS:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $(BUILD)/tools/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(call step,link)$(LINK) $^ $(if $(filter %-info %-import %-export,$@),$(EXTRA_LIBS)) $(LIBS) -o $@
$(UNITS): %: %.o $(LIBRARY)
	$(call step,link)$(LINK) $^ $(EXTRA_LIBS) $(LIBS) -o $@
$(FUZZERS): %: %.o $(LIBRARY)
	$(call step,link)$(LINK) -fsanitize=fuzzer $(UNTRACED) $^ $(EXTRA_LIBS) $(LIBS) -o $@
TRACERS = $(foreach size,1 2 4 8,$(addprefix __sanitizer_cov_trace_,cmp$(size) const_cmp$(size)))
$(BUILD)/test/fuzz/calls $(BUILD)/test/fuzz/stages: UNTRACED = \
	$(foreach name,$(TRACERS),-Wl,--wrap=$(name),--defsym=__wrap_$(name)=ignore_comparison)

units: $(UNITS)

# Ten minutes on each parser, in a build of its own.
FUZZ_FLAGS ?= -max_total_time=600
FUZZ_CFLAGS = -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
fuzz:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_CFLAGS)' run-fuzzers
fuzzers: $(FUZZERS)
run-fuzzers: $(FUZZERS:%=%.run)
$(BUILD)/test/fuzz/%.run: $(BUILD)/test/fuzz/% FORCE
	@bash test/fuzz/run.sh $< $(QUICK_FIRST) $(FUZZ_FLAGS)
# Climates and histories are solved on grids of their own, however small the world.
$(BUILD)/test/fuzz/stages.run: QUICK_FIRST = -entropic=1 -entropic_scale_per_exec_time=1

TESTS ?= test
test: all units
	@$(RUN) bats $(TESTS)

demo: all
	@$(RUN) sh share/examples/demo.sh $(BUILD)/demo

# Rewrites the golden sums and the catalogue, and redraws the README's pictures.
golden: all
	@$(RUN) test/golden.sh --update
	@$(RUN) test/catalogue.sh >test/catalogue.txt
pictures: all
	@$(RUN) sh share/examples/pictures.sh share/pictures

sweep: all
	@set -e; for script in test/sweep/*.sh; do echo $$script; $(RUN) bash $$script; done
soak: all
	@$(RUN) bash test/soak.sh $(BUILD)/soak $(PERCENT)

$(BUILD)/npm/node_modules/%:
	@sh test/packages.sh $(NODE_PACKAGES)
	npm install --silent --no-audit --no-fund --prefix $(BUILD)/npm $*

interop: all $(BUILD)/npm/node_modules/gltf-validator
	@sh test/packages.sh bats $$(cat test/interop/packages.txt)
	@$(RUN) bats test/interop

# The bindings, the game and the amalgamation, each from its package.
doors: all npm wheel bindings game amalgamation
	@sh test/packages.sh $$(cat test/doors/packages.txt)
	@$(RUN) bats $(addprefix test/doors/,amalgamation.bats bindings.bats)
windows-test: all windows
	@sh test/packages.sh wine wine64 wine64-preloader unzip
	@$(RUN) bats test/doors/windows.bats

bench: all npm $(addprefix $(BUILD)/,npm/node_modules/rot-js npm/node_modules/playwright-core release-1)
	@sh test/packages.sh $(BENCH_PACKAGES) $$(cat test/page/packages.txt)
	@$(MAKE) --no-print-directory $(BENCHES)
	@$(RUN) /usr/bin/python3 -Bu test/bench/bench.py $(ONLY)
# Some figures are ratios to release 1, which a clone's history holds.
$(BUILD)/release-1:
	@rm -rf $@.part && mkdir -p $@.part
	git archive 4ea162396d16db6c391ee6b977bbe37bd1a6fa60 | tar -x -C $@.part
	@$(MAKE) -s -C $@.part BUILD=build && mv $@.part $@
$(BUILD)/test/bench/%: test/bench/%.cpp
	@mkdir -p $(@D)
	$(CXX) -O3 -march=native -DNDEBUG $< $(if $(filter libnoise,$*),-lnoise,-lgmp -lmpfr) -o $@
$(BUILD)/test/bench/%: test/bench/%.c $(LIBRARY)
	@mkdir -p $(@D)
	$(call step,compile)$(COMPILE) -O3 -march=native $^ $(LIBS) $(EXTRA_LIBS) -o $@

# Each door to the library, and installation, has its own rules.
include $(sort $(wildcard lib/*/*.mk lib/*/*/*.mk))

RELEASE = wgen-$(VERSION)
dist: page
	@[ $(PAGE) != no ] || { echo 'The tarball needs $(PAGE_NEEDS)' >&2; exit 1; }
	@rm -rf $(BUILD)/$(RELEASE) && mkdir -p $(BUILD)/$(RELEASE)
	@cp -R Makefile README.md lib man share test tools .ci .clang-format .clang-tidy $(BUILD)/$(RELEASE)
	@cp $(PAGE) $(BUILD)/$(RELEASE)/$(CARRIED_PAGE)
	tar -czf $(BUILD)/$(RELEASE).tar.gz -C $(BUILD) $(RELEASE)
	@rm -rf $(BUILD)/$(RELEASE)

# Formats and analyses FILES, or all the C.
FILES ?= $(shell find lib tools test -name '*.[ch]' -o -name '*.cpp' | sort)
format:
	clang-format -i $(FILES)
analyse = printf '%s\n' $(1) | xargs -r -P $(JOBS) -I {} clang-tidy --quiet {} -- \
	-std=c17 $(WARNINGS) $(DEFINES) $(CPPFLAGS) $(2)
tidy: $(GENERATED)
	@$(call analyse,$(filter-out %/windows.c %/js/host.c,$(filter %.c,$(FILES))))
	@$(call analyse,$(filter %/windows.c,$(FILES)),--target=$(MINGW))
	@$(call analyse,$(filter %/js/host.c,$(FILES)),--target=wasm32-wasi)

clean:
	rm -rf $(BUILD)

.PHONY: all units fuzz fuzzers run-fuzzers test demo golden pictures sweep soak interop doors windows-test bench dist \
	format tidy clean FORCE
.SECONDARY:
.DELETE_ON_ERROR:
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d \
	$(BUILD)/*/*/*/*/*.d)
endif
