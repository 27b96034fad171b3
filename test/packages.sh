#!/bin/sh
# usage: packages.sh PACKAGE...
# Installs those of the Debian or Ubuntu packages that are missing.
set -eu
if ! command -v apt-get >/dev/null; then
    [ $# -eq 0 ] || echo "There is no apt-get here; going on as if you have the equivalents of: $*" >&2
    exit 0
fi
missing=
for package; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0
echo "Installing:$missing"
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # a list of words
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing >/dev/null
