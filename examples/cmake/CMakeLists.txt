# Finds an installed Polydeme. For a prefix that the system does not search, set PKG_CONFIG_PATH.
cmake_minimum_required(VERSION 3.13)
project(library C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(polydeme REQUIRED IMPORTED_TARGET polydeme)

add_executable(library ../library.c)
target_link_libraries(library PRIVATE PkgConfig::polydeme)
