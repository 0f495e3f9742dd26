cmake_minimum_required(VERSION 3.25)
project(keel VERSION 0.1.0 DESCRIPTION "Physics for games about vessels" LANGUAGES CXX)

option(KEEL_BUILD_TOOL "Build the keel command" ${PROJECT_IS_TOP_LEVEL})
option(KEEL_BUILD_TESTS "Build the tests and examples" OFF)
option(KEEL_BUILD_BENCHMARKS "Build the benchmarks, which need Jolt, GLPK and qpOASES" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Compiles every source under the given folders into a target, with Keel's own flags.
# Fused multiply-adds would round differently from machine to machine, so they stay off.
function(keel_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wno-psabi -fno-fast-math -ffp-contract=off -fno-math-errno)
  endif()
endfunction()

add_subdirectory(src)
if(KEEL_BUILD_TOOL)
  add_subdirectory(apps/cli)
endif()
if(KEEL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(apps/shipyard)
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
if(KEEL_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
