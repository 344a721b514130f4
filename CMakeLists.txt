cmake_minimum_required(VERSION 3.25)
project(gridstep VERSION 0.2.0 DESCRIPTION "A deterministic server for grid games" LANGUAGES CXX)

option(GRIDSTEP_SERVER "Build the server and the command line, not only the core" ON)
option(GRIDSTEP_ENGINE "Build the engine for devices, and no server" OFF)
option(GRIDSTEP_TESTS "Build the tests" OFF)
option(GRIDSTEP_UNITY "Compile each folder as one file, which halves a first build" ON)
option(GRIDSTEP_VERIFIER "Build the verifier that is run on other toolchains" OFF)
option(GRIDSTEP_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# A studio may link the libraries into a shared one, such as an engine's plug-in.
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options(-fno-semantic-interposition)
endif()

# Designated initialisers leave fields out on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${GRIDSTEP_WERROR}>:-Werror>)
# g++ 12 reports overlaps that can't happen in `"text" + std::string` (GCC bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# In a unity build it takes sources for headers, and warns of each coroutine that holds a lambda.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

include(core/unity.cmake)
include(server/cmake/embed.cmake)
if(GRIDSTEP_ENGINE)
  include(server/embed/headers_only.cmake)
  foreach(folder IN ITEMS core proto server/host server/embed)
    add_subdirectory(${folder})
  endforeach()
  return()
endif()

add_subdirectory(core)
if(GRIDSTEP_SERVER)
  add_subdirectory(proto)
  add_subdirectory(server/host)
  add_subdirectory(server)
  include(server/cmake/replay_tests.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(server/conformance)
    add_subdirectory(server/embed)
    include(server/cmake/install.cmake)
  else()
    add_subdirectory(server/conformance EXCLUDE_FROM_ALL)
  endif()
endif()

if(GRIDSTEP_VERIFIER OR (GRIDSTEP_TESTS AND GRIDSTEP_SERVER))
  add_subdirectory(tests/determinism)
endif()

if(GRIDSTEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
