find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)

# The web page and the library that it uses are built into the program, as they are.
set(clients ${PROJECT_SOURCE_DIR}/clients)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${clients} ${clients}/js/src/*.js
     ${clients}/web/*.js ${clients}/web/*.css ${clients}/web/*.html ${clients}/web/*.svg)
list(TRANSFORM page_files PREPEND ${clients}/ OUTPUT_VARIABLE page_paths)
add_custom_command(OUTPUT page_files.cpp DEPENDS embed.cmake ${page_paths} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${clients} "-DFILES=${page_files}" -DOUT=page_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  COMMENT "Embedding the web page")

file(GLOB server_sources CONFIGURE_DEPENDS */*.cpp)
add_library(gridstep_server STATIC ${server_sources} page_files.cpp)
target_compile_definitions(gridstep_server PRIVATE GRIDSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridstep_server
  PUBLIC gridstep_proto Threads::Threads
  PRIVATE gridstep_tiled Boost::headers CLI11::CLI11 OpenSSL::Crypto spdlog::spdlog SQLite::SQLite3)

add_executable(gridstep main.cpp)
target_link_libraries(gridstep PRIVATE gridstep_server gridstep_games)
set_target_properties(gridstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
