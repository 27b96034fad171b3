# Loaded by every bats file. The tools are on PATH, and each test runs in an empty folder.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
WGEN_BUILD=${WGEN_BUILD:-$ROOT/build}
PATH=$WGEN_BUILD/bin:$PATH
export ROOT WGEN_BUILD

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    exec </dev/null
}

# refuses STATUS PATTERN COMMAND...: the command exits with STATUS, and says on one line of
# stderr something that matches the extended regular expression.
refuses() {
    local wanted=$1 pattern=$2 code=0
    shift 2
    "$@" >refusal.out 2>refusal.err || code=$?
    echo "status $code: $(cat refusal.err)"
    [ "$code" -eq "$wanted" ] && [ "$(wc -l <refusal.err)" -eq 1 ] &&
        grep -Eq -- "$pattern" refusal.err
}

# fact KEY [OPTION...] [FILE]: one of wgen-info's statistics.
fact() {
    wgen-info "${@:2}" | awk -v key="$1" '$1 == key { print $2 }'
}

without_mdoc_escapes() {
    sed -e 's/\\&//g' -e "s/\\\\(aq/'/g" -e 's/\\(dq/"/g' -e 's/\\(ti/~/g' -e 's/\\-/-/g' -e 's/\\e/\\/g'
}

# literal_block PAGE N: the Nth literal block of a manual page.
literal_block() {
    awk -v wanted="$2" '/^\.Ed/ { inside = 0 } inside; /^\.Bd -literal/ { inside = ++count == wanted }' \
        "$ROOT/man/$1" | without_mdoc_escapes
}

# breaks PROMISE FILE: wgen-check finds that promise broken in the stream.
breaks() {
    local code=0
    wgen-check "$2" >verdict.out 2>&1 || code=$?
    cat verdict.out
    [ "$code" -eq 3 ] && grep -Eq "^ *BROKEN +$1( |:|\$)" verdict.out
}
