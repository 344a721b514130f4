add_executable(gridstep_verifier verifier.cpp ${PROJECT_SOURCE_DIR}/server/scripts/script_folder.cpp
               ${PROJECT_SOURCE_DIR}/server/access/small_file.cpp)
target_link_libraries(gridstep_verifier PRIVATE gridstep_games gridstep_lua)
set_target_properties(gridstep_verifier PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(TARGET gridstep_host)
  target_link_libraries(gridstep_verifier PRIVATE gridstep_host)
  return()
endif()

# Debian's compiled libraries fit neither libc++ nor aarch64, so this takes just the part of proto
# that verifies, which needs headers alone.
find_path(BOOST_INCLUDE_DIR boost/json.hpp REQUIRED)
find_path(FMT_INCLUDE_DIR fmt/format.h REQUIRED)
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS ../../proto/json/*.cpp ../../proto/wire/*.cpp
     ../../proto/recording/*.cpp ../../server/scripts/script_files.cpp)
target_sources(gridstep_verifier PRIVATE ${sources})
target_include_directories(gridstep_verifier PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(gridstep_verifier SYSTEM PRIVATE ${BOOST_INCLUDE_DIR} ${FMT_INCLUDE_DIR} ${JSON_INCLUDE_DIR})
target_compile_definitions(gridstep_verifier PRIVATE FMT_HEADER_ONLY)
gridstep_unite(gridstep_verifier)
