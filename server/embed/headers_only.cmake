# For a build of the engine alone. It may be for any platform, so it links none of this machine's
# libraries. Their headers are linked into one folder, which leaves this machine's C library out.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(header IN ITEMS boost/version.hpp fmt/format.h nlohmann/json.hpp xxhash.h)
  string(REGEX REPLACE "/.*" "" name ${header})
  find_path(${name}_HEADERS ${header} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${name}_HEADERS}/${name} ${headers}/${name} SYMBOLIC COPY_ON_ERROR)
endforeach()

foreach(target IN ITEMS Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
set(BOOST_INCLUDE_DIR ${headers})
set(XXHASH_INCLUDE_DIR ${headers})
