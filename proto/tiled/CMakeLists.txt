find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

file(GLOB tiled_sources CONFIGURE_DEPENDS *.cpp)
add_library(gridstep_tiled STATIC ${tiled_sources})
target_include_directories(gridstep_tiled PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gridstep_tiled PUBLIC gridstep_games
                      PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto pugixml::pugixml
                              ZLIB::ZLIB zstd::libzstd_shared)
gridstep_unite(gridstep_tiled)
