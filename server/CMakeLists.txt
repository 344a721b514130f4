find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PostgreSQL REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_path(CPP_JWT_INCLUDE_DIR jwt/jwt.hpp REQUIRED)
find_package(gridstep-prometheus CONFIG REQUIRED PATHS ${CMAKE_CURRENT_LIST_DIR}/cmake NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
# Its CMake package would link a shared library. The headers alone leave users nothing to link.
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

# The web page and the library that it uses are built into the program, as they are.
set(clients ${PROJECT_SOURCE_DIR}/clients)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${clients} ${clients}/js/src/*.js
     ${clients}/web/*.js ${clients}/web/*.css ${clients}/web/*.html ${clients}/web/*.svg)
list(TRANSFORM page_files PREPEND ${clients}/ OUTPUT_VARIABLE page_paths)
add_custom_command(OUTPUT page_files.cpp DEPENDS embed.cmake ${page_paths} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${clients} "-DFILES=${page_files}" -DOUT=page_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  COMMENT "Embedding the web page")

file(GLOB server_sources CONFIGURE_DEPENDS server.cpp */*.cpp store/*/*.cpp tools/*/*.cpp)
list(FILTER server_sources EXCLUDE REGEX "/server/(cli/(import|new)|conformance/[^/]*)\\.cpp$")
add_library(gridstep_server STATIC ${server_sources} page_files.cpp)
target_include_directories(gridstep_server SYSTEM PRIVATE ${CPP_JWT_INCLUDE_DIR} ${TOMLPLUSPLUS_INCLUDE_DIR})
target_compile_definitions(gridstep_server PRIVATE GRIDSTEP_VERSION="${PROJECT_VERSION}")
target_include_directories(gridstep_server PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# Users link what is linked here, except under BUILD_INTERFACE: list it in cmake/ too.
target_link_libraries(gridstep_server
  PUBLIC gridstep_proto Threads::Threads
  PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:CLI11::CLI11>
          OpenSSL::Crypto pugixml::pugixml spdlog::spdlog SQLite::SQLite3
          PostgreSQL::PostgreSQL gridstep::prometheus)

# What a user's program links: all of the server, and none of its private headers.
add_library(gridstep_library INTERFACE)
add_library(gridstep::gridstep ALIAS gridstep_library)
target_include_directories(gridstep_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(gridstep_library INTERFACE gridstep_core $<LINK_ONLY:gridstep_server>)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(cmake/skeleton.cmake)
add_executable(gridstep main.cpp cli/import.cpp cli/new.cpp)
target_include_directories(gridstep PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gridstep PRIVATE gridstep_server gridstep_games gridstep_tiled)
set_target_properties(gridstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
