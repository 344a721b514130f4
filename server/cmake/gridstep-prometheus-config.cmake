# gridstep::prometheus is prometheus-cpp's core library. Its own CMake package also asks for an HTTP
# server and client, which the core doesn't need.
find_library(PROMETHEUS_CORE prometheus-cpp-core)
if(NOT PROMETHEUS_CORE)
  set(gridstep-prometheus_FOUND FALSE)
  set(gridstep-prometheus_NOT_FOUND_MESSAGE
      "The library prometheus-cpp-core is missing. Debian has it in prometheus-cpp-dev.")
elseif(NOT TARGET gridstep::prometheus)
  add_library(gridstep::prometheus UNKNOWN IMPORTED)
  set_property(TARGET gridstep::prometheus PROPERTY IMPORTED_LOCATION "${PROMETHEUS_CORE}")
endif()
