# Other libraries' shadows, behind the flags and the report of `gnomon bench`.
cmake_minimum_required(VERSION 3.20)
project(gnomon_peers LANGUAGES C CXX)

option(GNOMON_STRICT "Treat warnings as errors" OFF)
set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wformat=2 -Wundef -Wvla
                    $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local> $<$<BOOL:${GNOMON_STRICT}>:-Werror>)

find_package(PkgConfig REQUIRED)
pkg_check_modules(common REQUIRED IMPORTED_TARGET assimp gl stb)
pkg_check_modules(osg REQUIRED IMPORTED_TARGET egl openscenegraph-osgShadow openscenegraph-osgViewer)
pkg_check_modules(ogre REQUIRED IMPORTED_TARGET OGRE)
pkg_get_variable(ogre_plugins OGRE plugindir)

add_library(harness STATIC options.cpp peer.cpp scene.cpp)
target_link_libraries(harness PUBLIC PkgConfig::common)

add_executable(osg_maps osg_maps.cpp)
target_link_libraries(osg_maps PRIVATE harness PkgConfig::osg)

add_executable(ogre_volumes ogre_volumes.cpp two_sided.cpp)
target_link_libraries(ogre_volumes PRIVATE harness PkgConfig::ogre)
target_compile_definitions(ogre_volumes PRIVATE PLUGIN_DIR="${ogre_plugins}"
                                                MEDIA_DIR="${ogre_PREFIX}/share/OGRE/Media")

find_package(embree REQUIRED)
find_package(OpenMP REQUIRED)
add_executable(embree_packets embree_packets.cpp)
target_link_libraries(embree_packets PRIVATE harness embree OpenMP::OpenMP_CXX)
target_compile_definitions(embree_packets PRIVATE EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_compile_options(embree_packets PRIVATE -march=native)
