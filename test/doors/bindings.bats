#!/usr/bin/env bats
# Each binding, installed from its package outside the tree, does what the tools do.
load ../common

DOORS=$ROOT/test/doors
export KIT=$ROOT/share/kits/cavern.kit LEVELS=10000

expect_tour() {
    "$@" >got
    "$DOORS/tour.sh" | diff - got
}

install_npm_package() {
    echo '{"type": "module"}' >package.json
    npm install --silent --offline --no-audit --no-fund "$WGEN_BUILD"/wgen-*.tgz
}

@test "the npm package gives the golden sums" {
    install_npm_package
    cp "$DOORS/driver.mjs" .
    NO_PNG=yes "$DOORS/golden.sh" "$WGEN_BUILD" "node $PWD/driver.mjs"
}

@test "TypeScript: typed stages, arrays, errors, and flat memory" {
    install_npm_package
    cp "$DOORS/tour.mts" .
    modules=$WGEN_BUILD/npm/node_modules
    "$modules/.bin/tsc" --strict --module nodenext --target es2022 --skipLibCheck --types node \
        --typeRoots "$modules/@types" tour.mts
    expect_tour node --expose-gc tour.mjs
    literal_block wgen-bindings.7 1 >manual.mjs
    node manual.mjs | grep -q true
}

@test "Python: typed stages, arrays with no copy, errors, and flat memory" {
    /usr/bin/python3 -m venv --without-pip --system-site-packages place
    place/bin/python -m pip install -q --no-index "$WGEN_BUILD"/wgen-*-linux_*.whl
    cp "$DOORS/tour.py" .
    echo 'import wgen; wgen.sphere(size=8).climate(tilt="steep")' >wrong.py
    run -1 mypy --python-executable place/bin/python wrong.py
    [[ $output == *'"tilt"'*'Found 1 error'* ]]
    expect_tour place/bin/python tour.py
    literal_block wgen-bindings.7 2 | place/bin/python
    [ -s planet.png ]
}

@test "Lua: stages, arrays, errors, and flat memory" {
    cp "$WGEN_BUILD/bindings/wgen.lua" "$WGEN_BUILD/libwgen.so" .
    LD_LIBRARY_PATH=. expect_tour luajit "$DOORS/tour.lua"
    literal_block wgen-bindings.7 3 | LD_LIBRARY_PATH=. luajit -
}

@test "C#: typed stages, arrays, errors, cancelling, and flat memory" {
    cp "$WGEN_BUILD/libwgen.so" .
    mcs -warnaserror -warn:4 -doc:Wgen.xml -target:library -out:Wgen.dll "$WGEN_BUILD/bindings/Wgen.cs"
    mcs -warnaserror -warn:4 -reference:Wgen.dll -out:tour.exe "$DOORS/Tour.cs"
    LC_ALL=C.UTF-8 expect_tour mono tour.exe
    literal_block wgen-bindings.7 4 >manual.cs
    mcs -reference:Wgen.dll manual.cs && mono manual.exe
}

@test "the game can be played from its title to the last boss, and left by an exit" {
    cp -R "$WGEN_BUILD/game" .
    mv game/main.lua game/game.lua
    cp "$DOORS/play.lua" game/main.lua
    SEED=moonrise LD_LIBRARY_PATH=$WGEN_BUILD timeout 100 xvfb-run -a love game >said
    grep '^won' said
    [ -s boss.png ]
}
