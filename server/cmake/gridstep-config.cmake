include(CMakeFindDependencyMacro)

# What the static libraries link. Libraries that are headers alone, such as Boost, are compiled in.
find_dependency(CURL)
find_dependency(fmt)
find_dependency(gridstep-prometheus CONFIG PATHS "${CMAKE_CURRENT_LIST_DIR}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
find_dependency(OpenSSL COMPONENTS Crypto SSL)
find_dependency(PostgreSQL)
find_dependency(pugixml)
find_dependency(spdlog)
find_dependency(SQLite3)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/gridstep-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/replay_tests.cmake")
