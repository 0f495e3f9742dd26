#!/usr/bin/env bash
# Fuzzes the readers of saves, replays and baked shapes for some seconds. Findings go to build/fuzz.
set -euo pipefail

unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
checks="-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
cmake -B build/fuzz -G Ninja --log-level=warning -DKEEL_BUILD_IO=OFF -DKEEL_BUILD_FUZZER=ON \
  -DCMAKE_PREFIX_PATH="$CONDA_PREFIX" -DCMAKE_CXX_COMPILER=clang++-22 \
  -DCMAKE_CXX_FLAGS="-O1 -g1 $checks -DHWY_COMPILE_ONLY_STATIC"
cmake --build build/fuzz --target keel_fuzz
mkdir -p build/fuzz/corpus
build/fuzz/tests/fuzz/keel_fuzz build/fuzz/corpus -max_total_time="${1:-600}" -timeout=20 \
  -artifact_prefix=build/fuzz/
