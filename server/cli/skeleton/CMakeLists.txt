cmake_minimum_required(VERSION 3.25)
project(mygame LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(GRIDSTEP_GIT_URL "" CACHE STRING "Build Gridstep from this repository, not an installed one")
set(GRIDSTEP_GIT_TAG HEAD CACHE STRING "The commit, tag or branch to build")
if(GRIDSTEP_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(gridstep GIT_REPOSITORY "${GRIDSTEP_GIT_URL}" GIT_TAG "${GRIDSTEP_GIT_TAG}")
  FetchContent_MakeAvailable(gridstep)
else()
  find_package(gridstep 0.1 REQUIRED)
endif()

# A script with neither co_await nor co_return would crash, so that is an error.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror=return-type)

add_library(mygame_rules STATIC src/game.cpp)
target_include_directories(mygame_rules PUBLIC src)
target_link_libraries(mygame_rules PUBLIC gridstep::core)

add_executable(mygame src/main.cpp)
target_link_libraries(mygame PRIVATE mygame_rules gridstep::gridstep)

enable_testing()
add_executable(mygame_conformance tests/conformance.cpp)
target_link_libraries(mygame_conformance PRIVATE mygame_rules gridstep::conformance)
add_test(NAME conformance COMMAND mygame_conformance)
gridstep_add_replay_tests(mygame replays)
