find_package(fmt REQUIRED)
add_executable(keel_shipyard)
keel_sources(keel_shipyard .)
target_link_libraries(keel_shipyard PRIVATE keel fmt::fmt)
