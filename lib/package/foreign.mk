# Other programs' libraries, for the builds that are not native.
SOURCES ?= $(BUILD)/sources
FOREIGN = $(BUILD)/foreign

# $(call fetch_sources,PACKAGES) gets those that are missing.
fetch_sources = $(if $(call unfetched,$(1)),sh test/packages.sh dpkg-dev bison flex && \
	sh lib/package/foreign.sh fetch $(SOURCES) $(call unfetched,$(1)))
unfetched = $(strip $(foreach package,$(1),$(if $(wildcard $(SOURCES)/$(package)),,$(package))))

ifdef FOREIGN_PACKAGES
override CPPFLAGS += -isystem $(FOREIGN)/include -DXML_STATIC
EXTRA_LIBS = $(FOREIGN)/lib/libforeign.a
$(EXTRA_LIBS): lib/package/foreign.sh
	$(call step,build)CC='$(CC)' AR='$(AR)' sh $< build $(SOURCES) $(FOREIGN) $(FOREIGN_PACKAGES)
$(LIB_OBJECTS): | $(EXTRA_LIBS)
endif
