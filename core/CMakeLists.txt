find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB core_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(gridstep_core STATIC ${core_sources})
target_include_directories(gridstep_core PUBLIC include)
target_include_directories(gridstep_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(gridstep_core PRIVATE XXH_INLINE_ALL)

# The games see the public headers alone, as a user's own game does.
file(GLOB_RECURSE game_sources CONFIGURE_DEPENDS games/*.cpp)
add_library(gridstep_games STATIC ${game_sources})
target_include_directories(gridstep_games PUBLIC games)
target_link_libraries(gridstep_games PUBLIC gridstep_core)
