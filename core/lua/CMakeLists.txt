# Lua's C build: a wait is a `longjmp` there, and a much slower `throw` in the C++ build.
set(LUA_SOURCE_DIR "" CACHE PATH "Lua's src folder, for a platform that Debian has no archive for")
find_path(BOOST_INCLUDE_DIR boost/multiprecision/cpp_bin_float.hpp REQUIRED)

# Lua calls our functions in place of these. Nothing else in a program does.
set(wrapped_maths acos asin atan2 cos cosh exp log log10 log2 pow sin sinh tan tanh)
set(wrapped
    luaG_traceexec                                                 # countdown.cpp
    luaT_trybinTM luaT_trybinassocTM                               # divisions.cpp
    lua_resume lua_resetthread lua_closethread                     # machine.cpp
    ${wrapped_maths}                                               # maths.cpp
    luaS_hash luaS_new lua_topointer snprintf __snprintf_chk       # portable.cpp
    luaC_fix luaS_newlstr luaX_init                                # shared_code.cpp
    luaH_finishset luaH_getn luaH_set)                             # tables.cpp
if(LUA_SOURCE_DIR)
  include(from_source.cmake)
else()
  find_path(LUA_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.4 REQUIRED)
  # Debian keeps one header with the processor's own.
  set(LUA_CONFIG_DIR "" CACHE PATH "Where that is, when building for another processor")
  find_library(LUA_ARCHIVE liblua5.4.a REQUIRED)
  list(APPEND wrapped stdin stdout stderr)                         # portable.cpp
  list(TRANSFORM wrapped PREPEND --wrap=)
  add_custom_command(OUTPUT lua.o DEPENDS ${LUA_ARCHIVE} VERBATIM
    COMMAND ${CMAKE_LINKER} -r ${wrapped} --whole-archive ${LUA_ARCHIVE} -o lua.o
    COMMENT "Linking Lua")
  set(lua_objects ${CMAKE_CURRENT_BINARY_DIR}/lua.o)
endif()

file(GLOB lua_sources CONFIGURE_DEPENDS *.cpp)
add_library(gridstep_lua STATIC ${lua_sources})
target_include_directories(gridstep_lua PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(gridstep_lua SYSTEM PRIVATE ${LUA_INCLUDE_DIR} ${LUA_CONFIG_DIR}
                           ${BOOST_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(gridstep_lua PRIVATE XXH_INLINE_ALL)
target_link_libraries(gridstep_lua PUBLIC gridstep_core PRIVATE ${CMAKE_DL_LIBS})
set_source_files_properties(maths.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
gridstep_unite(gridstep_lua)
target_sources(gridstep_lua PRIVATE ${lua_objects})
