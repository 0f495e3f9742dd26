find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(keel_cli)
keel_sources(keel_cli .)
set_target_properties(keel_cli PROPERTIES OUTPUT_NAME keel)
target_link_libraries(keel_cli PRIVATE keel::io CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
