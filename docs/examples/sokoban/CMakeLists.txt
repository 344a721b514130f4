cmake_minimum_required(VERSION 3.25)
project(sokoban LANGUAGES CXX)

find_package(gridstep 0.1 REQUIRED)

add_library(sokoban_rules STATIC sokoban.cpp level.cpp)
target_link_libraries(sokoban_rules PUBLIC gridstep::core)

add_executable(sokoban main.cpp)
target_link_libraries(sokoban PRIVATE sokoban_rules gridstep::gridstep)

enable_testing()
add_executable(sokoban_conformance conformance.cpp)
target_link_libraries(sokoban_conformance PRIVATE sokoban_rules gridstep::conformance)
add_test(NAME conformance COMMAND sokoban_conformance)
gridstep_add_replay_tests(sokoban replays)
