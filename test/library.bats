#!/usr/bin/env bats
# The public library, as a host meets it.
load common

@test "statuses differ, messages suit a caller, and worlds share their cells" {
    "$WGEN_BUILD/test/library/interface"
}

@test "every call survives each failed allocation and each cancel" {
    "$WGEN_BUILD/test/library/failures"
}

@test "work on a second thread bears a host that is late, declines, runs out of memory or cancels" {
    "$WGEN_BUILD/test/library/errands"
}

@test "a host's tasks, threads, rounding mode and locale change no byte" {
    localedef -i de_DE -f UTF-8 "$PWD/comma" || skip 'there are no locales to compile'
    [ "$(LOCPATH=$PWD LC_ALL=comma env printf %.1f 2)" = 2,0 ]
    LOCPATH=$PWD LC_ALL=comma "$WGEN_BUILD/test/library/hosts"
}
