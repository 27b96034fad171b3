# make install, and make uninstall.
LIBDIR ?= $(PREFIX)/lib
ROOT = $(DESTDIR)$(PREFIX)
LIB_ROOT = $(DESTDIR)$(LIBDIR)
PAGES = $(notdir $(wildcard man/*.[1357]))
page_path = share/man/man$(subst .,,$(suffix $(1)))/$(1)
COMPLETIONS = share/bash-completion/completions
DATA = $(shell find share -type f)
PACKAGE_FILES = pkgconfig/wgen.pc cmake/wgen/wgen-config.cmake cmake/wgen/wgen-config-version.cmake
# pkg-config takes a backslash before each blank of a path.
blank := $(subst ,, )
fill_in = sed -e 's|@VERSION@|$(VERSION)|g' -e 's|@SONAME@|$(SONAME)|g' \
	-e 's|@LIBS@|$(strip $(EXTRA_LIBS) $(LIBS)) -pthread|g' \
	-e 's|@PREFIX@|$(if $(filter %.pc,$(1)),$(subst $(blank),\\ ,$(PREFIX)),$(PREFIX))|g' \
	-e 's|@LIBDIR@|$(if $(filter %.pc,$(1)),$(subst $(blank),\\ ,$(LIBDIR)),$(LIBDIR))|g' \
	lib/package/$(notdir $(1)).in
# Until this, a program that links the library does not find it in /usr/local/lib.
refresh_loader = $(if $(DESTDIR),:,[ ! -w /etc/ld.so.cache ] || PATH="$$PATH:/sbin" ldconfig)

install: all
	mkdir -p "$(ROOT)/bin" "$(ROOT)/include" "$(LIB_ROOT)/pkgconfig" "$(LIB_ROOT)/cmake/wgen"
	@mkdir -p "$(ROOT)/$(COMPLETIONS)" $(foreach n,1 3 5 7,"$(ROOT)/share/man/man$(n)")
	@install -m 755 $(TOOLS:%=$(BUILD)/bin/%) "$(ROOT)/bin"
	@install -m 644 lib/wgen.h "$(ROOT)/include"
	@install -m 644 $(PUBLIC_LIBRARIES) "$(LIB_ROOT)"
	@ln -sf $(SONAME) "$(LIB_ROOT)/libwgen.so"
	@set -e; $(foreach file,$(PACKAGE_FILES),$(call fill_in,$(file)) >"$(LIB_ROOT)/$(file)";)
	@set -e; $(foreach page,$(PAGES),install -m 644 man/$(page) "$(ROOT)/$(call page_path,$(page))";)
	@set -e; for file in $(DATA:share/%=%); do mkdir -p "$(ROOT)/share/wgen/$${file%/*}"; \
		install -m 644 share/$$file "$(ROOT)/share/wgen/$$file"; done
	@set -e; for tool in $(TOOLS); do \
		$(BUILD)/bin/$$tool --bash-completion >"$(ROOT)/$(COMPLETIONS)/$$tool"; done
	@$(refresh_loader)

# Removes only what `install` wrote, so that a user's own files in share/wgen stay.
uninstall:
	@rm -f $(foreach tool,$(TOOLS),"$(ROOT)/bin/$(tool)" "$(ROOT)/$(COMPLETIONS)/$(tool)") \
		$(foreach page,$(PAGES),"$(ROOT)/$(call page_path,$(page))") "$(ROOT)/include/wgen.h" \
		$(foreach file,$(notdir $(PUBLIC_LIBRARIES)) libwgen.so $(PACKAGE_FILES),"$(LIB_ROOT)/$(file)") \
		$(patsubst share/%,"$(ROOT)/share/wgen/%",$(DATA))
	@find "$(ROOT)/share/wgen" "$(LIB_ROOT)/cmake/wgen" -depth -type d -exec rmdir {} + 2>/dev/null || :
	@$(refresh_loader)

.PHONY: install uninstall
