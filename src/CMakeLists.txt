find_package(Threads REQUIRED)
find_package(hwy 1.4 REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(Qhull REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(keel)
add_library(keel::keel ALIAS keel)
keel_sources(keel core timing geometry water dynamics world)
target_include_directories(keel PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_include_directories(keel SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(keel PRIVATE
  Threads::Threads hwy::hwy meshoptimizer::meshoptimizer Qhull::qhull_r)

find_package(assimp REQUIRED)
find_package(tomlplusplus REQUIRED)

add_library(keel_io)
add_library(keel::io ALIAS keel_io)
keel_sources(keel_io io)
target_include_directories(keel_io PRIVATE .)
target_link_libraries(keel_io PUBLIC keel PRIVATE assimp::assimp tomlplusplus::tomlplusplus)
