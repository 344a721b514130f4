# Users' games run this suite too, so it is built without the tests and needs no test framework.
find_package(spdlog REQUIRED)

add_library(gridstep_conformance STATIC suite.cpp fake_server.cpp)
add_library(gridstep::conformance ALIAS gridstep_conformance)
target_include_directories(gridstep_conformance PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/server/include>)
target_link_libraries(gridstep_conformance PUBLIC gridstep_core PRIVATE gridstep_server spdlog::spdlog)
gridstep_unite(gridstep_conformance)
