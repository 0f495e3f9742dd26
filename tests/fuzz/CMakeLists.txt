add_library(keel_fuzz_readers STATIC readers.cpp)
keel_sources(keel_fuzz_readers)
target_include_directories(keel_fuzz_readers PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(keel_fuzz_readers PUBLIC keel_random_play)

if(KEEL_BUILD_FUZZER)
  # Only the readers guide it, and not the steps that follow them.
  file(GLOB_RECURSE readers ${PROJECT_SOURCE_DIR}/src/save/*.cpp)
  set_source_files_properties(${readers} TARGET_DIRECTORY keel PROPERTIES
    COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  add_executable(keel_fuzz main.cpp)
  target_link_libraries(keel_fuzz PRIVATE keel_fuzz_readers -fsanitize=fuzzer)
endif()
