cmake_minimum_required(VERSION 3.25)
project(march LANGUAGES CXX)

find_package(gridstep 0.1 REQUIRED)

add_executable(march march.cpp)
target_link_libraries(march PRIVATE gridstep::gridstep)

enable_testing()
gridstep_add_replay_tests(march replays)
