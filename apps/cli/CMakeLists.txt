find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# What the commands share, as a library so that the tests can reach it.
add_library(keel_cli_output STATIC)
keel_sources(keel_cli_output output)
keel_join_folders(keel_cli_output)
target_include_directories(keel_cli_output PUBLIC .)
target_link_libraries(keel_cli_output PUBLIC keel fmt::fmt)

file(GLOB commands CONFIGURE_DEPENDS *.cpp run/*.cpp)
add_executable(keel_cli ${commands})
keel_sources(keel_cli)
keel_join_folders(keel_cli)
set_target_properties(keel_cli PROPERTIES OUTPUT_NAME keel)
target_compile_definitions(keel_cli PRIVATE KEEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(keel_cli PRIVATE
  keel_cli_output keel::io CLI11::CLI11 nlohmann_json::nlohmann_json)
