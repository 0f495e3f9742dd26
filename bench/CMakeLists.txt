find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Jolt REQUIRED)
find_library(GLPK_LIBRARY glpk REQUIRED)
find_library(QPOASES_LIBRARY qpOASES REQUIRED)

# Jolt is built for distribution, but its package gives a Release consumer the defines of a build
# with profiling and drawing, whose types have another layout.
get_target_property(jolt_defines Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(REGEX REPLACE "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED" "" jolt_defines "${jolt_defines}")
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_defines}")

add_executable(keel_bench)
keel_sources(keel_bench .)
# The pixel cases time the travel kernel itself, beside the oracle that the tests keep.
target_include_directories(keel_bench PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(keel_bench PRIVATE keel::io Jolt::Jolt CLI11::CLI11 fmt::fmt
  ${GLPK_LIBRARY} ${QPOASES_LIBRARY})

add_test(NAME Agreement.QueriesAndContactDistancesMatchJolts COMMAND keel_bench agreement)
add_test(NAME Agreement.AllocationMatchesGlpkAndQpOases COMMAND keel_bench allocation-agreement)
