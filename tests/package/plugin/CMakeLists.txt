# An engine's plug-in: Gridstep inside a shared library, and a program that knows only that library.
cmake_minimum_required(VERSION 3.25)
project(plugin LANGUAGES CXX)
find_package(gridstep 0.1 REQUIRED)

add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,gridstep::core>)
target_link_options(plugin PRIVATE LINKER:--no-undefined)

add_executable(host host.cpp)
target_link_libraries(host PRIVATE plugin)
enable_testing()
add_test(NAME host COMMAND host)

# Never built: the test only reads what it would link.
add_executable(with_server EXCLUDE_FROM_ALL host.cpp)
target_link_libraries(with_server PRIVATE gridstep::gridstep)
