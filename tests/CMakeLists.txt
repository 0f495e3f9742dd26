find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

add_executable(keel_tests)
keel_sources(keel_tests .)
target_include_directories(keel_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(keel_tests PRIVATE
  keel::io keel_cli_output GTest::gmock_main nlohmann_json::nlohmann_json)
target_compile_definitions(keel_tests PRIVATE
  KEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KEEL_TOOL="$<TARGET_FILE:keel_cli>"
  KEEL_SHIPYARD="$<TARGET_FILE:keel_shipyard>")
target_precompile_headers(keel_tests PRIVATE <gmock/gmock.h> <filesystem> <random>)
add_dependencies(keel_tests keel_cli keel_shipyard)
gtest_discover_tests(keel_tests DISCOVERY_MODE PRE_TEST)
if(NOT MSVC)
  # The tests' time is spent in the library, and optimising GoogleTest's macros triples their build.
  target_compile_options(keel_tests PRIVATE -O0)
endif()
