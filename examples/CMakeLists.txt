# Each example is one file, and runs as a test so that it stays true.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  keel_sources(example_${name})
  target_link_libraries(example_${name} PRIVATE keel::io)
  add_test(NAME Example.${name} COMMAND example_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
