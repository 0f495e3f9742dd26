# The random calls are a library, so that the tests can make them too.
set(calls body_calls.cpp vessel_calls.cpp wreck_calls.cpp pixel_calls.cpp)
add_library(keel_random_play STATIC ${calls})
keel_sources(keel_random_play)
target_include_directories(keel_random_play PUBLIC .)
target_link_libraries(keel_random_play PUBLIC keel)

add_executable(keel_selftest main.cpp)
keel_sources(keel_selftest)
target_link_libraries(keel_selftest PRIVATE keel_random_play)
add_test(NAME Golden.EveryTargetAndThreadCountGivesTheGoldenHashes COMMAND keel_selftest)

if(NOT MSVC)
  # A careless host. Linking so also has the processor flush subnormal numbers to zero.
  add_executable(keel_selftest_fast_math main.cpp ${calls})
  target_link_libraries(keel_selftest_fast_math PRIVATE keel -ffast-math)
  target_compile_options(keel_selftest_fast_math PRIVATE -O1 -ffast-math -Wno-psabi)
  add_test(NAME Golden.AHostBuiltWithFastMathGetsThem COMMAND keel_selftest_fast_math --best)
endif()
