if(NOT GRIDSTEP_ENGINE)
  find_package(Boost 1.81 CONFIG REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json 3.11 REQUIRED)
endif()

file(GLOB proto_sources CONFIGURE_DEPENDS json/*.cpp wire/*.cpp recording/*.cpp rerecord/*.cpp)
add_library(gridstep_proto STATIC ${proto_sources})
target_include_directories(gridstep_proto PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(gridstep_proto
  PUBLIC gridstep_core fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PRIVATE $<BUILD_INTERFACE:Boost::headers>)
gridstep_unite(gridstep_proto)

if(PROJECT_IS_TOP_LEVEL AND NOT GRIDSTEP_ENGINE)
  add_subdirectory(tiled)
endif()
