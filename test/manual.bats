#!/usr/bin/env bats
# The manual and the README agree with the tools.
load common

# The literal blocks under a page's EXAMPLES.
examples() {
    awk '/^\.Sh/ { wanted = $2 == "EXAMPLES" } /^\.Ed/ { inside = 0 } inside; /^\.Bd -literal/ { inside = wanted }' "$1" |
        without_mdoc_escapes
}

# Every long option of a tool, over all its formats.
options() {
    "$1" --bash-completion | grep "words='--" | tr " '" '\n' | sed -n 's/^--//p'
}

@test "every page passes mandoc's lint" {
    run mandoc -Tlint -Wwarning "$ROOT"/man/*
    [ -z "$output" ]
    [ "$status" -eq 0 ]
}

@test "every page that a page or the README refers to exists" {
    sed -n 's/.*Xr \(wgen[a-z-]*\) \([0-9]\).*/man\/\1.\2/p' "$ROOT"/man/* >wanted
    grep -o ']([^)]*)' "$ROOT/README.md" | tr -d ']()' >>wanted
    sort -u wanted | (cd "$ROOT" && xargs ls >/dev/null)
}

@test "every option is in its tool's page or in wgen(7)" {
    for path in "$WGEN_BUILD"/bin/*; do
        for option in $(options "$path" | sort -u); do
            grep -Eqh -- "Fl -$option( |\$)" "$ROOT/man/${path##*/}.1" "$ROOT/man/wgen.7" ||
                { echo "${path##*/} --$option" && false; }
        done
    done
}

@test "every option that a page lists exists" {
    for path in "$WGEN_BUILD"/bin/*; do
        options "$path" >known
        sed -n 's/^\.It .*Fl -\([a-z0-9-]*\).*/\1/p' "$ROOT/man/${path##*/}.1" >listed
        run -1 grep -vxFf known listed
    done
}

@test "each option's entry gives the default and the choices of its definition" {
    wgen-info --describe | jq -r '(.stages, .imports, .exports, .renders)[] | (.command | split(" ")[0]) as $tool |
        .options[] | select(.operand | not) | .name as $name |
        (.default // empty | select(. != "no")), (select(.type == "choice") | .choices[]) |
        "\($tool) \($name) \(.)"' | sort -u >facts
    [ "$(wc -l <facts)" -gt 50 ]
    while read -r tool option fact; do
        awk -v entry="Fl -$option( |$)" '/^\.(It|Sh|Ss)/ { inside = ($0 ~ entry) || (inside && last ~ /^\.It/ && /^\.It/) }
            inside; { last = $0 }' "$ROOT/man/$tool.1" | sed 's/ Ns //g; s/\\[-&]/-/g; s/,\([0-9][0-9][0-9]\)/\1/g' |
            grep -qF -- "$fact" || echo "$tool --$option: $fact"
    done <facts | tee missing
    [ ! -s missing ]
}

@test "every page's examples run" {
    for page in "$ROOT"/man/*; do
        echo "$page"
        mkdir "${page##*/}"
        examples "$page" >script
        [[ -s script || $page != *.1 ]]
        (cd "${page##*/}" && bash -e -o pipefail ../script >/dev/null)
    done
}

@test "the examples of earlier releases' manuals still run" {
    for script in "$ROOT"/test/frozen/*-examples.sh; do
        (cd "$(mktemp -d ./XXXXXX)" && bash "$script" >/dev/null)
    done
}

@test "completion offers options, formats and choices" {
    offered() {
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        # shellcheck disable=SC1090 # made by the tool
        source <("$1" --bash-completion)
        "_$1" "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[*]}"
    }
    [ "$(offered wgen-nodes --cou)" = --count ]
    [ "$(offered wgen-tiles --kit sh)" = shore ]
    [ "$(offered wgen-export geo)" = 'geojson geotiff' ]
    [ "$(offered wgen-export csv --tab)" = --table ]
}
