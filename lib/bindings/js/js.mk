# make wasm, make npm, and the linting of TypeScript and JavaScript.
WASM_AR ?= $(shell $(WASM_CC) -print-prog-name=llvm-ar)
WASM_CFLAGS ?= -Os
WASM = $(BUILD)/wasm/wgen.wasm
WASM_STACK_BYTES = 4194304
WASM_MOST_BYTES = 4294967296
# Clang 14 crashes on bulk memory unless it is told the model of thread-local storage.
WASM_FLAGS = -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -ftls-model=local-exec \
	-fvisibility=hidden

# It reads DOT if `make deps` has fetched the source of cgraph.
wasm: $(WASM)
$(WASM): FORCE
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/wasm CC='$(WASM_CC) --target=wasm32-wasi' \
		CFLAGS='$(WASM_CFLAGS) $(filter -Werror,$(CFLAGS))' CPPFLAGS= LDFLAGS= \
		TARGET_FLAGS='$(WASM_FLAGS)' SYSTEM=plain PAGE=no SOURCES=$(SOURCES) AR=$(WASM_AR) \
		$(if $(call unfetched,graphviz),EXTRAS=,EXTRAS=DOT FOREIGN_PACKAGES=graphviz) $@
$(BUILD)/wgen.wasm: $(PUBLIC_OBJECTS) $(BUILD)/lib/bindings/js/host.o $(BUILD)/gen/objects.list
	$(call step,link)$(CC) -mexec-model=reactor $(filter %.o,$^) $(EXTRA_LIBS) -o $@ \
		-Wl,--export-dynamic,--strip-all -Wl,--stack-first,-z,stack-size=$(WASM_STACK_BYTES),--max-memory=$(WASM_MOST_BYTES)

# TypeScript is checked and compiled in a copy, beside its tools and the generated stages.ts.
NPM = $(BUILD)/npm
SCRIPTS = $(NPM)/source
BINDING = $(SCRIPTS)/lib/bindings/js
SCRIPT_SOURCES := $(shell find lib share test -name '*.ts' -o -name '*.js' -o -name '*.mjs')
SCRIPT_TOOLS = typescript@5.6 @types/node@20.16 eslint@9 @eslint/js@9 typescript-eslint@8 globals@15

$(NPM)/node_modules/.script-tools: lib/bindings/js/js.mk
	@sh test/packages.sh $(NODE_PACKAGES)
	npm install --silent --no-audit --no-fund --prefix $(NPM) $(SCRIPT_TOOLS)
	@touch $@
$(BINDING)/stages.ts: $(WASM) $(SCRIPT_SOURCES) lib/bindings/js/tsconfig.json
	@rm -rf $(SCRIPTS) && mkdir -p $(SCRIPTS)
	@tar -cf - $(SCRIPT_SOURCES) | tar -xf - -C $(SCRIPTS)
	@cp lib/bindings/js/tsconfig.json lib/bindings/js/eslint.config.mjs $(SCRIPTS)
	@esbuild --log-level=warning --bundle --platform=node --format=esm lib/bindings/js/declare.ts \
		--outfile=$(NPM)/declare.mjs
	$(call step,declare)node $(NPM)/declare.mjs $(WASM) >$@

npm: $(BUILD)/wgen-$(VERSION).tgz
$(BUILD)/wgen-$(VERSION).tgz: $(BINDING)/stages.ts $(NPM)/node_modules/.script-tools \
		lib/bindings/js/package.json.in
	@rm -rf $(NPM)/package
	@echo '{"extends": "./tsconfig.json", "include": ["lib/bindings/js/node.ts", "lib/bindings/js/browser.ts"]}' \
		>$(SCRIPTS)/package.tsconfig.json
	@$(NPM)/node_modules/.bin/tsc -p $(SCRIPTS)/package.tsconfig.json --outDir $(NPM)/package
	@cp $(WASM) $(NPM)/package
	@sed 's/@VERSION@/$(VERSION)/' lib/bindings/js/package.json.in >$(NPM)/package/package.json
	$(call step,pack)tar -czf $@ -C $(NPM) package

lint-scripts: $(BINDING)/stages.ts $(NPM)/node_modules/.script-tools
	cd $(SCRIPTS) && ../node_modules/.bin/tsc --noEmit && ../node_modules/.bin/eslint .

wasm-sources:
	@$(or $(if $(shell command -v apt-get),$(call fetch_sources,graphviz)),:)

.PHONY: wasm wasm-sources npm lint-scripts
