find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL 7.87 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto SSL)
find_package(PostgreSQL REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_path(CPP_JWT_INCLUDE_DIR jwt/jwt.hpp REQUIRED)
find_package(gridstep-prometheus CONFIG REQUIRED PATHS ${CMAKE_CURRENT_LIST_DIR}/cmake NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
# Its CMake package would link a shared library. The headers alone leave users nothing to link.
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

embed(page_files ${PROJECT_SOURCE_DIR}/clients js/src/*.js web/*.js web/*.css web/*.html web/*.svg)
# `./dev wasm` makes these. Without them, the page plays everything on the server.
embed(engine_files ${PROJECT_SOURCE_DIR}/build engine/src/*.js engine/*.wasm engine/*.wasm.gz)

file(GLOB server_sources CONFIGURE_DEPENDS server.cpp */*.cpp store/*/*.cpp tools/*/*.cpp)
list(FILTER server_sources EXCLUDE REGEX "/server/(cli/(check|import|lua_host|new|publish)|(conformance|embed)/[^/]*)\\.cpp$")
get_target_property(host_sources gridstep_host SOURCES)
foreach(source IN LISTS host_sources)
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/host NORMALIZE)
  list(REMOVE_ITEM server_sources ${source})
endforeach()
add_library(gridstep_server STATIC ${server_sources} page_files.cpp engine_files.cpp)
target_include_directories(gridstep_server SYSTEM PRIVATE ${CPP_JWT_INCLUDE_DIR} ${TOMLPLUSPLUS_INCLUDE_DIR})
target_compile_definitions(gridstep_server PRIVATE GRIDSTEP_VERSION="${PROJECT_VERSION}")
target_include_directories(gridstep_server PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# Users link what is linked here, except under BUILD_INTERFACE: list it in cmake/ too.
target_link_libraries(gridstep_server
  PUBLIC gridstep_host Threads::Threads
  PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:CLI11::CLI11>
          CURL::libcurl OpenSSL::Crypto OpenSSL::SSL pugixml::pugixml spdlog::spdlog SQLite::SQLite3
          PostgreSQL::PostgreSQL gridstep::prometheus)
gridstep_unite(gridstep_server)

# What a user's program links: all of the server, and none of its private headers.
add_library(gridstep_library INTERFACE)
add_library(gridstep::gridstep ALIAS gridstep_library)
target_include_directories(gridstep_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(gridstep_library INTERFACE gridstep_core $<LINK_ONLY:gridstep_server>)

# The same with `--script`.
if(TARGET gridstep_lua)
  add_library(gridstep_lua_host STATIC cli/lua_host.cpp)
  set_property(TARGET gridstep_lua_host PROPERTY EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
  add_library(gridstep::lua ALIAS gridstep_lua_host)
  target_compile_definitions(gridstep_lua_host PUBLIC GRIDSTEP_WITH_LUA)
  target_link_libraries(gridstep_lua_host PUBLIC gridstep_library PRIVATE gridstep_server gridstep_lua spdlog::spdlog)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

embed(project_files ${PROJECT_SOURCE_DIR} server/cli/skeleton/* server/cli/lua_skeleton/* core/lua/types/*
      core/games/*.lua core/games/*.json core/games/*.jpg core/games/*.png core/games/*.wav replays/jewels/*)
add_executable(gridstep main.cpp cli/check.cpp cli/import.cpp cli/new.cpp cli/publish.cpp project_files.cpp)
target_link_libraries(gridstep PRIVATE gridstep_conformance gridstep_server gridstep_games gridstep_lua_host gridstep_tiled)
set_target_properties(gridstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
gridstep_unite(gridstep)
