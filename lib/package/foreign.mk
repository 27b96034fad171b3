# Other programs' libraries, for the builds that are not native.
SOURCES ?= $(BUILD)/sources
FOREIGN = $(BUILD)/foreign

# $(call fetch_sources,PACKAGES) gets those that are missing.
fetch_sources = $(if $(call unfetched,$(1)),sh test/packages.sh dpkg-dev bison flex && \
	sh lib/package/foreign.sh fetch $(SOURCES) $(call unfetched,$(1)))
unfetched = $(strip $(foreach package,$(1),$(if $(wildcard $(SOURCES)/$(package)),,$(package))))

ifdef FOREIGN_PACKAGES
override CPPFLAGS += -isystem $(FOREIGN)/include -DXML_STATIC
EXTRA_LIBS = $(FOREIGN)/all.a
$(FOREIGN)/licences/%.txt:
	$(call step,build)CC='$(CC)' sh lib/package/foreign.sh build $(SOURCES) $(FOREIGN) $*
$(EXTRA_LIBS): $(FOREIGN_PACKAGES:%=$(FOREIGN)/licences/%.txt)
	@rm -f $@ && $(AR) qcs $@ $(FOREIGN)/*/*.o
$(LIB_OBJECTS): | $(EXTRA_LIBS)
endif
