#!/usr/bin/env bats
# Same seed, same bytes: the sums in test/golden.
load common

@test "every stage gives its golden bytes" {
    "$ROOT/test/golden.sh"
}

@test "the catalogue of seeds has not moved" {
    "$ROOT/test/catalogue.sh" | diff "$ROOT/test/catalogue.txt" -
}
