cmake_minimum_required(VERSION 3.25)
project(fleet LANGUAGES CXX)

find_package(gridstep 0.1 REQUIRED)

add_library(fleet_rules STATIC aim.cpp fleet.cpp look.cpp ships.cpp)
target_link_libraries(fleet_rules PUBLIC gridstep::core)

add_executable(fleet main.cpp)
target_link_libraries(fleet PRIVATE fleet_rules gridstep::games gridstep::gridstep)

enable_testing()
add_executable(fleet_conformance conformance.cpp)
target_link_libraries(fleet_conformance PRIVATE fleet_rules gridstep::conformance)
add_test(NAME conformance COMMAND fleet_conformance)
gridstep_add_replay_tests(fleet replays)
