# The atlas's page and the WebAssembly module, as the C source that wgen-atlas is linked with.
# The Makefile decides PAGE.
PAGE_PARTS = $(BUILD)/page
PAGE_SOURCES := $(shell find share/atlas lib/bindings/js -name '*.ts' -o -name '*.css')
BUNDLE = esbuild --log-level=warning --bundle --target=es2022 --minify

$(PAGE_PARTS)/atlas.js: $(PAGE_SOURCES)
	$(call step,bundle)$(BUNDLE) share/atlas/main.ts --outfile=$@
$(PAGE_PARTS)/style.css: $(PAGE_SOURCES)
	$(call step,bundle)$(BUNDLE) share/atlas/style/style.css --outfile=$@
# From disk, a Worker can start only from text that the page holds: here, that of a function.
$(PAGE_PARTS)/worker.js: $(PAGE_SOURCES)
	$(call step,bundle)$(BUNDLE) share/atlas/worker/worker.ts --outfile=$@ \
		--banner:js='function atlasWorker() {' --footer:js='}'
$(PAGE_PARTS)/module.js: $(WASM) lib/package/page.mk
	$(call step,bundle)echo 'export { default } from "$(abspath $<)"' | \
		$(BUNDLE) --loader:.wasm=base64 --global-name=atlasModule --outfile=$@
$(PAGE_PARTS)/page.inc: lib/package/page.sh share/atlas/index.html \
		$(addprefix $(PAGE_PARTS)/,style.css atlas.js worker.js module.js)
	@sh $^ >$@

$(BUILD)/gen/page.o: $(PAGE) $(BUILD)/gen/flags.list
	$(call step,compile)$(COMPILE) -x c -c $< -o $@
$(BUILD)/bin/wgen-atlas $(BUILD)/bin/wgen-atlas.exe: $(BUILD)/gen/page.o
page: $(filter-out no,$(PAGE))

# Uses the page in Chromium, as a hand would.
page-test: all $(NPM)/node_modules/playwright-core
	@sh test/packages.sh $$(cat test/page/packages.txt)
	@$(RUN) node --test --test-concurrency=1 $(or $(PAGE_TESTS),test/page/*.test.mjs)

.PHONY: page page-test
