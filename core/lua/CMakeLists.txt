# Lua's C build: a wait is a `longjmp` there, and a much slower `throw` in the C++ build.
find_path(LUA_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.4 REQUIRED)
# Debian keeps one header with the processor's own.
set(LUA_CONFIG_DIR "" CACHE PATH "Where that is, when building for another processor")
find_library(LUA_ARCHIVE liblua5.4.a REQUIRED)

# One object, in which Lua calls portable.cpp in place of these. Nothing else in a program does.
set(wrapped luaS_hash luaS_new pow snprintf __snprintf_chk)
list(TRANSFORM wrapped PREPEND --wrap=)
add_custom_command(OUTPUT lua.o DEPENDS ${LUA_ARCHIVE} VERBATIM
  COMMAND ${CMAKE_LINKER} -r ${wrapped} --whole-archive ${LUA_ARCHIVE} -o lua.o
  COMMENT "Linking Lua")

file(GLOB lua_sources CONFIGURE_DEPENDS *.cpp)
add_library(gridstep_lua STATIC ${lua_sources} lua.o)
target_include_directories(gridstep_lua PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(gridstep_lua SYSTEM PRIVATE ${LUA_INCLUDE_DIR} ${LUA_CONFIG_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(gridstep_lua PRIVATE XXH_INLINE_ALL)
target_link_libraries(gridstep_lua PUBLIC gridstep_core PRIVATE ${CMAKE_DL_LIBS})
set_source_files_properties(portable.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
gridstep_unite(gridstep_lua)
