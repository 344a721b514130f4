# One session, with nothing of the server in it, and what brings one back from its log.
file(GLOB host_sources CONFIGURE_DEPENDS *.cpp)
add_library(gridstep_host STATIC ${host_sources} ../ports/writes.cpp
            ../replay/log_reader.cpp ../replay/rebuild.cpp ../replay/recording_export.cpp
            ../scripts/script_files.cpp ../scripts/stored_scripts.cpp)
target_link_libraries(gridstep_host PUBLIC gridstep_proto)
gridstep_unite(gridstep_host)
