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
# GoogleTest's headers cost more than most tests, so each folder is compiled and linted as one file.
set_target_properties(keel_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
get_target_property(sources keel_tests SOURCES)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP "in_${group}")
endforeach()
add_dependencies(keel_tests keel_cli keel_shipyard)
gtest_discover_tests(keel_tests DISCOVERY_MODE PRE_TEST)
if(NOT MSVC)
  # The tests' time is spent in the library, and optimising GoogleTest's macros triples their build.
  target_compile_options(keel_tests PRIVATE -O0)
  # One file's names would count against the next file's.
  target_compile_options(keel_tests PRIVATE -Wno-shadow)
endif()
