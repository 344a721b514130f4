find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB server_sources CONFIGURE_DEPENDS */*.cpp)
add_library(gridstep_server STATIC ${server_sources})
target_compile_definitions(gridstep_server PRIVATE GRIDSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridstep_server
  PUBLIC gridstep_proto Threads::Threads
  PRIVATE gridstep_tiled Boost::headers CLI11::CLI11 OpenSSL::Crypto spdlog::spdlog SQLite::SQLite3)

add_executable(gridstep main.cpp)
target_link_libraries(gridstep PRIVATE gridstep_server gridstep_games)
set_target_properties(gridstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
