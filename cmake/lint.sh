#!/usr/bin/env bash
# "format" rewrites the sources; "check" fails on any formatting or clang-tidy finding.
set -euo pipefail
sources() { git ls-files -z --cached --others --exclude-standard "$@"; }

if [ "$1" = format ]; then
  sources '*.cpp' '*.h' '*.inc' | xargs -0 clang-format -i
else
  sources '*.cpp' '*.h' '*.inc' | xargs -0 clang-format --dry-run --Werror
  sed -n 's/^ *"file": "\(.*\)",*$/\1/p' build/dev/compile_commands.json |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy --quiet -p build/dev
fi
