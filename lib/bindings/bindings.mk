# make bindings, make wheel and make game. Each binding's methods come from the stages' definitions.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
BINDINGS = $(BUILD)/bindings
WHEEL = $(BUILD)/$(@:windows=windows-wheel)/wgen-$(VERSION)
declare = $(call step,declare)$(BUILD)/bin/wgen-info --describe | $(PYTHON) -B $(filter-out $(DECLARED_FROM),$^) >$@
DECLARED_FROM = $(BUILD)/bin/wgen-info lib/bindings/definitions.py

bindings: $(BINDINGS)/Wgen.cs $(BINDINGS)/wgen.lua $(PUBLIC_LIBRARIES)
$(BINDINGS)/Wgen.cs: lib/bindings/declare_csharp.py lib/bindings/csharp/Wgen.cs $(DECLARED_FROM)
	@mkdir -p $(@D)
	$(declare)
$(BINDINGS)/wgen.lua: lib/bindings/declare_lua.py lib/bindings/lua/wgen.lua lib/wgen.h $(DECLARED_FROM)
	@mkdir -p $(@D)
	$(declare)
$(BINDINGS)/__init__.py: lib/bindings/declare_python.py lib/bindings/python/package.py.in $(DECLARED_FROM)
	@mkdir -p $(@D)
	$(declare)

# $(call pack_wheel,LIBRARY,PLATFORM)
define pack_wheel
@sh test/packages.sh python3-wheel
@rm -rf $(WHEEL) && mkdir -p $(WHEEL)/wgen $(WHEEL)/wgen-$(VERSION).dist-info
@cp -L $(1) $(BINDINGS)/__init__.py lib/bindings/python/*.py $(WHEEL)/wgen && touch $(WHEEL)/wgen/py.typed
@cd $(WHEEL)/*.dist-info && \
	printf 'Metadata-Version: 2.1\nName: wgen\nVersion: $(VERSION)\nRequires-Python: >=3.10\n' >METADATA && \
	printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-%s\n' $(2) >WHEEL
$(PYTHON) -m wheel pack -d $(BUILD) $(WHEEL)
endef
wheel: $(BINDINGS)/__init__.py $(PUBLIC_LIBRARIES)
	$(call pack_wheel,$(BUILD)/libwgen.so,$$(uname -sm | tr 'A-Z ' 'a-z_'))

game: $(BINDINGS)/wgen.lua $(PUBLIC_LIBRARIES)
	@rm -rf $(BUILD)/game && cp -R share/examples/game $(BUILD) && cp $< $(BUILD)/game
	@echo 'To play: LD_LIBRARY_PATH=$(BUILD) love $(BUILD)/game'

.PHONY: bindings wheel game
