# Compiles Lua from LUA_SOURCE_DIR into `lua_objects`. Each name in `wrapped` is renamed in all files
# but the one that defines it, which is what the linker's --wrap does to an archive.
enable_language(C)
set(defined_in_lapi lua_topointer)
set(defined_in_ldebug luaG_traceexec)
set(defined_in_ldo lua_resume)
set(defined_in_lgc luaC_fix)
set(defined_in_llex luaX_init)
set(defined_in_lstate lua_resetthread lua_closethread)
set(defined_in_lstring luaS_hash luaS_new luaS_newlstr)
set(defined_in_ltable luaH_finishset luaH_getn luaH_set)
set(defined_in_ltm luaT_trybinTM luaT_trybinassocTM)

# math.h pastes these names into others, so they are renamed only after it has been read.
set(header "#include <math.h>\n")
foreach(name IN LISTS wrapped_maths)
  string(APPEND header "__typeof__(${name}) __wrap_${name};\n#undef ${name}\n#define ${name} __wrap_${name}\n")
endforeach()
file(CONFIGURE OUTPUT wrapped_maths.h CONTENT "${header}")

file(GLOB sources ${LUA_SOURCE_DIR}/*.c)
list(FILTER sources EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib)\\.c$")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM file)
  set(renames ${wrapped})
  list(REMOVE_ITEM renames __snprintf_chk ${wrapped_maths} ${defined_in_${file}})
  list(TRANSFORM renames REPLACE ".+" "\\0=__wrap_\\0")
  set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS ${renames})
endforeach()

set(LUA_INCLUDE_DIR ${LUA_SOURCE_DIR})
set(LUA_CONFIG_DIR ${CMAKE_CURRENT_BINARY_DIR})
file(CONFIGURE OUTPUT lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")

add_library(lua_from_source OBJECT ${sources})
target_include_directories(lua_from_source PRIVATE ${LUA_CONFIG_DIR})
target_compile_definitions(lua_from_source PRIVATE LUA_COMPAT_5_3)
target_compile_options(lua_from_source PRIVATE -w -O2 -ffp-contract=off -U_FORTIFY_SOURCE -include wrapped_maths.h)
set(lua_objects $<TARGET_OBJECTS:lua_from_source>)
