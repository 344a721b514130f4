find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

if(GRIDSTEP_SERVER)
  add_subdirectory(bench)
  add_subdirectory(sim)
endif()

# Tests spend their time in the libraries, so optimising them only slows the build.
add_compile_options(-O0)

add_library(test_support STATIC support/table.cpp support/faulty_games.cpp support/relay.cpp)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC gridstep_games)
gridstep_unite(test_support)

# One test program from all sources in the given folders.
function(add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support GTest::gtest_main ${arg_LIBRARIES})
  target_compile_definitions(${name} PRIVATE GRIDSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gridstep_unite(${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=200")
endfunction()

add_test_program(core_tests FOLDERS core LIBRARIES rapidcheck)
file(GLOB game_folders CONFIGURE_DEPENDS core/games/*)
foreach(folder IN LISTS game_folders)
  cmake_path(GET folder FILENAME game)
  add_test_program(${game}_tests FOLDERS ${folder})
endforeach()

if(NOT GRIDSTEP_SERVER)
  return()
endif()

# The fake server is compiled into the conformance suite.
add_library(fake_server INTERFACE)
target_link_libraries(fake_server INTERFACE test_support gridstep_conformance gridstep_server)
add_test_program(server_tests FOLDERS server LIBRARIES fake_server)
add_test_program(proto_tests FOLDERS proto LIBRARIES fake_server)
add_test_program(tiled_tests FOLDERS proto/tiled LIBRARIES gridstep_tiled)
add_test_program(conformance_tests FOLDERS conformance LIBRARIES fake_server)
add_test_program(games_tests FOLDERS games LIBRARIES gridstep_conformance)

# package/ builds these as projects of their own. This target tells editors and clang-tidy how.
file(GLOB project_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/server/cli/skeleton/*/*.cpp)
file(GLOB example_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*/*.cpp package/*/*.cpp)
add_library(outside_sources OBJECT EXCLUDE_FROM_ALL ${project_sources} ${example_sources})
target_include_directories(outside_sources PRIVATE ${PROJECT_SOURCE_DIR}/server/cli/skeleton/src)
target_link_libraries(outside_sources PRIVATE gridstep::gridstep gridstep::conformance)

# One test to ctest, so that its cases share one PostgreSQL.
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
file(GLOB store_sources CONFIGURE_DEPENDS store/*.cpp)
add_executable(store_tests ${store_sources})
target_link_libraries(store_tests PRIVATE test_support gridstep_server GTest::gtest_main spdlog::spdlog
                                          SQLite::SQLite3)
target_compile_definitions(store_tests PRIVATE GRIDSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gridstep_unite(store_tests)
add_test(NAME store_tests COMMAND store_tests)

gridstep_add_replay_tests(gridstep ${PROJECT_SOURCE_DIR}/replays)

# Tests from the outside: real processes, sockets and files.
add_executable(gridstep_faulty support/faulty_main.cpp)
target_link_libraries(gridstep_faulty PRIVATE test_support gridstep_server)
find_program(NODE node REQUIRED)
file(GLOB node_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.test.js)
foreach(file IN LISTS node_tests)
  add_test(NAME ${file} COMMAND ${NODE} --test ${file} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST ${file} PROPERTY ENVIRONMENT
               GRIDSTEP=$<TARGET_FILE:gridstep> GRIDSTEP_FAULTY=$<TARGET_FILE:gridstep_faulty>)
endforeach()
foreach(file IN ITEMS play together)
  add_test(NAME firefox/${file} COMMAND ${NODE} --test clients/${file}.test.js WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(firefox/${file} PROPERTIES LABELS all
                       ENVIRONMENT "GRIDSTEP=$<TARGET_FILE:gridstep>;GRIDSTEP_BROWSER=firefox-esr")
endforeach()
set_tests_properties(clients/csharp.test.js PROPERTIES SKIP_REGULAR_EXPRESSION "need the .NET 8 SDK")
# A first run downloads Emscripten, and compiles the engine.
set_tests_properties(image/shipping.test.js PROPERTIES LABELS all TIMEOUT 3600 RUN_SERIAL TRUE)

# Most tests wait on timers, so `./dev test` runs two for each core. Browsers and compilers take a whole
# one, and start first: on a new checkout ctest doesn't know that they are the longest.
set(heavy_tests ${node_tests})
list(FILTER heavy_tests INCLUDE REGEX "^(bench|clients|package)/")
set_tests_properties(${heavy_tests} firefox/play firefox/together PROPERTIES PROCESSORS 2 COST 100)
set_tests_properties(cluster/crowd.test.js cluster/failover.test.js cluster/feed.test.js
                     cluster/relay.test.js PROPERTIES RUN_SERIAL TRUE)

add_subdirectory(fuzz)
