# The engine for devices: a shared library, or with Emscripten a WebAssembly module.
embed(builtin_script_files ${PROJECT_SOURCE_DIR} core/games/*.lua core/games/*.json)
file(GLOB engine_sources CONFIGURE_DEPENDS *.cpp)

if(EMSCRIPTEN)
  add_executable(gridstep_engine ${engine_sources} builtin_script_files.cpp)
  # With no JavaScript of Emscripten's: clients/engine has the few calls that it needs.
  target_link_options(gridstep_engine PRIVATE -Wno-version-check --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                      -sSTACK_SIZE=1MB -sINITIAL_HEAP=4MB -sEXPORTED_FUNCTIONS=_malloc,_free)
  set_target_properties(gridstep_engine PROPERTIES OUTPUT_NAME engine SUFFIX .wasm)
else()
  add_library(gridstep_engine SHARED ${engine_sources} builtin_script_files.cpp)
  set_target_properties(gridstep_engine PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(NOT APPLE AND NOT WIN32)
    # An app may have a Lua of its own.
    target_link_options(gridstep_engine PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
  endif()
endif()
target_link_libraries(gridstep_engine PRIVATE gridstep_host gridstep_games gridstep_lua)
set_target_properties(gridstep_engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                                 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
gridstep_unite(gridstep_engine)
