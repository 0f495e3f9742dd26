# Keel's dependencies for a cross build, which has no packages: qhull and zstd from their sources in
# KEEL_SOURCES, and Highway and xxHash as headers. Give it as CMAKE_PROJECT_keel_INCLUDE.
enable_language(C)
foreach(package hwy Qhull zstd)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}ConfigVersion.cmake
    "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endforeach()

set(XXHASH_INCLUDE_DIR ${CMAKE_BINARY_DIR}/headers)
file(COPY $ENV{CONDA_PREFIX}/include/hwy $ENV{CONDA_PREFIX}/include/xxhash.h
  DESTINATION ${XXHASH_INCLUDE_DIR})
add_library(cross_hwy STATIC ${CMAKE_CURRENT_LIST_DIR}/highway.cpp)
target_include_directories(cross_hwy SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
target_compile_definitions(cross_hwy PUBLIC HWY_COMPILE_ONLY_STATIC HWY_STATIC_DEFINE)
add_library(hwy::hwy ALIAS cross_hwy)
add_library(hwy::hwy_contrib ALIAS cross_hwy)

file(GLOB qhull ${KEEL_SOURCES}/qhull/src/libqhull_r/*.c)
add_library(cross_qhull STATIC ${qhull})
target_include_directories(cross_qhull SYSTEM PUBLIC ${KEEL_SOURCES}/qhull/src)
target_compile_options(cross_qhull PRIVATE -O1 -w -ffp-contract=off)
add_library(Qhull::qhull_r ALIAS cross_qhull)

set(zstd_folder ${KEEL_SOURCES}/libzstd/lib)
file(GLOB zstd ${zstd_folder}/common/*.c ${zstd_folder}/compress/*.c ${zstd_folder}/decompress/*.c)
add_library(cross_zstd STATIC ${zstd})
target_include_directories(cross_zstd SYSTEM PUBLIC ${zstd_folder})
target_compile_options(cross_zstd PRIVATE -O1 -w -DZSTD_DISABLE_ASM -DZSTD_NO_INLINE)
add_library(zstd::libzstd ALIAS cross_zstd)
