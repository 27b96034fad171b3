# make windows: a zip of the tools, the DLL and the bindings, and a wheel, built with MinGW.
MINGW = x86_64-w64-mingw32
WINDOWS_CC ?= $(MINGW)-gcc
WINDOWS_CFLAGS ?= -O2
WINDOWS_PACKAGES = gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev cmake zip mandoc python3-wheel
WINDOWS_SOURCES = libpng1.6 expat jansson libzstd tiff graphviz
WINDOWS_NAME = wgen-$(VERSION)-windows
# The stack of 64-bit Windows is not aligned for AVX, and GCC takes it to be. MinGW's own
# isfinite() draws the warning.
WINDOWS_FLAGS = -Wa,-muse-unaligned-vector-move -Wno-float-conversion -DO_CLOEXEC=O_NOINHERIT
WINDOWS_LINK = $(CC) -static -s -Wl,--gc-sections,--no-insert-timestamp

windows-deps:
	@sh test/packages.sh $(WINDOWS_PACKAGES)
	@$(call fetch_sources,$(WINDOWS_SOURCES))
windows: windows-deps $(BINDINGS)/Wgen.cs $(BINDINGS)/wgen.lua $(BINDINGS)/__init__.py | page
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/windows SOURCES=$(SOURCES) CC='$(WINDOWS_CC)' \
		AR=$(MINGW)-ar CFLAGS='$(WINDOWS_CFLAGS) $(filter -Werror,$(CFLAGS))' CPPFLAGS= \
		TARGET_FLAGS='$(WINDOWS_FLAGS)' SYSTEM=windows PAGE=$(PAGE) EXTRAS='$(ALL_EXTRAS)' \
		FOREIGN_PACKAGES='$(WINDOWS_SOURCES)' WINDOWS_BINDINGS='$(filter %.cs %.lua,$^)' \
		$(BUILD)/windows/$(WINDOWS_NAME).zip
	@cp $(BUILD)/windows/$(WINDOWS_NAME).zip $(BUILD)
	$(call pack_wheel,$(BUILD)/windows/wgen.dll,win_amd64)

$(BUILD)/manifest.o: lib/package/tools.manifest
	$(call step,compile)echo '1 24 "$<"' | $(MINGW)-windres -O coff -o $@
$(BUILD)/bin/%.exe: $(BUILD)/tools/%.o $(BUILD)/manifest.o $(LIBRARY)
	@mkdir -p $(@D)
	$(call step,link)$(WINDOWS_LINK) -Wl,--stack,8388608 $^ $(EXTRA_LIBS) $(LIBS) -o $@
$(BUILD)/wgen.dll: $(PUBLIC_OBJECTS)
	@{ echo EXPORTS; grep -E '^WGEN_API' lib/wgen.h | grep -oE 'wgen_[a-z_]+\(' | tr -d '('; } >$(BUILD)/wgen.def
	$(call step,link)$(WINDOWS_LINK) -shared $(BUILD)/wgen.def $^ $(EXTRA_LIBS) $(LIBS) -o $@ \
		-Wl,--out-implib,$(BUILD)/wgen.lib

$(BUILD)/$(WINDOWS_NAME).zip: $(TOOLS:%=$(BUILD)/bin/%.exe) $(BUILD)/wgen.dll $(WINDOWS_BINDINGS) \
		$(wildcard man/*)
	@rm -rf $@ $(@:.zip=) && mkdir -p $(@:.zip=)/manual
	@cp -R $(filter-out man/%,$^) $(BUILD)/wgen.lib lib/wgen.h README.md share $(FOREIGN)/licences $(@:.zip=)
	@cp /usr/share/doc/libz-mingw-w64-dev/copyright $(@:.zip=)/licences/zlib.txt
	@set -e; for page in $(PAGES); do \
		mandoc -Thtml -Oman=%N.%S.html man/$$page >$(@:.zip=)/manual/$$page.html; done
	$(call step,pack)cd $(BUILD) && zip -qr $(@F) $(WINDOWS_NAME)

.PHONY: windows windows-deps
