# make amalgamation: the library as wgen.c and wgen.h.
ONE = $(BUILD)/amalgamation
ONE_SOURCES := $(filter-out lib/cli/% lib/bindings/%,$(sort $(wildcard lib/*/*.c lib/*/*/*.c lib/*/*/*/*.c)))
ONE_SYSTEMS := $(filter lib/base/system/%,$(ONE_SOURCES))
ONE_ALWAYS = $(filter-out $(ONE_SYSTEMS) $(foreach extra,$(ALL_EXTRAS),$($(extra)_SOURCES)),$(ONE_SOURCES))

amalgamation: $(ONE)/wgen.c $(ONE)/wgen.h
$(ONE)/wgen.c: $(BUILD)/gen/shared.c $(GENERATED) FORCE
	@mkdir -p $(@D)
	$(call step,gather)python3 lib/package/amalgamate.py $(VERSION) lib $(BUILD)/gen -- $(ONE_ALWAYS) $< \
		$(foreach extra,$(ALL_EXTRAS),'if:defined(WG_WITH_$(extra))' $(filter $($(extra)_SOURCES),$(ONE_SOURCES))) \
		$(foreach file,$(ONE_SYSTEMS),'if:defined(WG_SYSTEM_$(basename $(notdir $(file))))' $(file)) >$@
$(ONE)/wgen.h: lib/wgen.h
	@mkdir -p $(@D) && cp $< $@

.PHONY: amalgamation
