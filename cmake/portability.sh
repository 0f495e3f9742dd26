#!/usr/bin/env bash
# Builds the self-test in each named way, or in all, and runs it against the golden hashes.
set -euo pipefail

sources=$PWD/build/cross-sources

# Debian's packages give the cross compilers, and the sources of qhull and zstd.
need() {
  dpkg -s "$@" >/dev/null 2>&1 || {
    echo "This needs Debian's packages: apt-get install $*" >&2
    exit 1
  }
  [ ! -d "$sources/libzstd" ] || return 0
  mkdir -p "$sources/lists/partial"
  sed 's/^Types: deb$/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >"$sources/src.sources"
  local apt=(apt-get -qq -o Dir::Etc::sourcelist=/dev/null -o "Dir::Etc::sourceparts=$sources"
    -o "Dir::State::lists=$sources/lists" -o "Dir::Cache=$sources")
  (
    cd "$sources"
    "${apt[@]}" update
    "${apt[@]}" source --download-only qhull libzstd
    for name in qhull libzstd; do
      mkdir "$name"
      tar -xf "$name"_*.orig.tar.?z -C "$name" --strip-components 1
    done
  )
}

build() {
  local folder=build/portability/$1
  shift
  cmake -B "$folder" -G Ninja --log-level=warning -DKEEL_BUILD_IO=OFF -DKEEL_BUILD_SELFTEST=ON \
    -DCMAKE_BUILD_TYPE=Release "$@"
  cmake --build "$folder" --target keel_selftest
}

native() {
  build "$@" -DCMAKE_PREFIX_PATH="$CONDA_PREFIX"
  # Unoptimised kernels are too slow to try every target.
  "build/portability/$1/apps/selftest/keel_selftest" $([[ $1 != *debug ]] || echo --best)
}

cross() {
  build "$@" -DKEEL_SOURCES="$sources" -DCMAKE_EXE_LINKER_FLAGS=-static \
    -DCMAKE_PROJECT_keel_INCLUDE="$PWD/cmake/cross/dependencies.cmake"
}

# The environment's flags are for its own compiler.
unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
ways=("$@")
[ $# -gt 0 ] || ways=(debug clang clang-debug threads arm windows)
for way in "${ways[@]}"; do
  echo "== $way"
  case $way in
    debug) native debug -DCMAKE_BUILD_TYPE=Debug ;;
    clang)
      native clang -DCMAKE_CXX_COMPILER=clang++-22
      cmake --build build/portability/clang --target keel_selftest_fast_math
      build/portability/clang/apps/selftest/keel_selftest_fast_math --best
      ;;
    clang-debug) native clang-debug -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_BUILD_TYPE=Debug ;;
    threads)
      TSAN_OPTIONS=halt_on_error=1 native threads -DCMAKE_CXX_COMPILER=clang++-22 \
        -DCMAKE_CXX_FLAGS_RELEASE="-O1 -g1 -fsanitize=thread -DHWY_COMPILE_ONLY_STATIC"
      ;;
    arm)
      need g++-aarch64-linux-gnu qemu-user
      cross arm -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
      qemu-aarch64 build/portability/arm/apps/selftest/keel_selftest
      ;;
    windows)
      need g++-mingw-w64-x86-64-posix wine wine64
      cross windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix \
        -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix \
        -DCMAKE_CXX_FLAGS="-msse4.2 -maes -mpclmul"
      WINEDEBUG=-all WINEPREFIX=$PWD/build/portability/wine \
        wine build/portability/windows/apps/selftest/keel_selftest.exe
      ;;
    *)
      echo "The ways are debug, clang, clang-debug, threads, arm and windows." >&2
      exit 2
      ;;
  esac
done
