find_package(GTest REQUIRED)
include(GoogleTest)

# Tests spend their time in the libraries, so optimising them only slows the build.
add_compile_options(-O0)

add_library(test_support STATIC support/table.cpp)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/core/src)
target_link_libraries(test_support PUBLIC gridstep_games)

# One test program from all sources in the given folders.
function(add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support GTest::gtest_main ${arg_LIBRARIES})
  target_compile_definitions(${name} PRIVATE GRIDSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

file(GLOB game_folders CONFIGURE_DEPENDS core/games/*)
foreach(folder IN LISTS game_folders)
  cmake_path(GET folder FILENAME game)
  add_test_program(${game}_tests FOLDERS ${folder})
endforeach()
