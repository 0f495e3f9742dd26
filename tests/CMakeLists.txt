find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

# GoogleTest's headers cost more than most tests, so each folder is compiled and linted as one file.
function(keel_test_sources target folder)
  keel_sources(${target} ${folder})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(NOT MSVC)
    # The tests' time is spent in the library, and optimising GoogleTest's macros triples their build.
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

add_library(keel_test_support OBJECT)
keel_test_sources(keel_test_support support)
target_include_directories(keel_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(keel_test_support PUBLIC keel GTest::gmock_main nlohmann_json::nlohmann_json)
target_compile_definitions(keel_test_support PUBLIC KEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  KEEL_TOOL="$<TARGET_FILE_DIR:keel_cli>/keel")

# One program for each folder, so that work on one subject builds only its own tests.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM folders CMakeLists.txt fuzz support)
foreach(folder IN LISTS folders)
  add_executable(keel_tests_${folder})
  keel_test_sources(keel_tests_${folder} ${folder})
  target_link_libraries(keel_tests_${folder} PRIVATE keel_test_support keel::io)
  gtest_discover_tests(keel_tests_${folder} DISCOVERY_MODE PRE_TEST)
endforeach()

target_link_libraries(keel_tests_cli PRIVATE keel_cli_output)
target_compile_definitions(keel_tests_cli PRIVATE KEEL_SHIPYARD="$<TARGET_FILE:keel_shipyard>")
add_dependencies(keel_tests_cli keel_cli keel_shipyard)
add_dependencies(keel_tests_io keel_cli)
add_dependencies(keel_tests_damage keel_cli)
add_dependencies(keel_tests_flooding keel_cli)
target_link_libraries(keel_tests_save PRIVATE keel_fuzz_readers)
