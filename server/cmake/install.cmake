# `cmake --install` and `cpack`: the program, the public headers and the CMake package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridstep)

set_property(TARGET gridstep_core PROPERTY EXPORT_NAME core)
set_property(TARGET gridstep_games PROPERTY EXPORT_NAME games)
set_property(TARGET gridstep_library PROPERTY EXPORT_NAME gridstep)
set_property(TARGET gridstep_conformance PROPERTY EXPORT_NAME conformance)
set_property(TARGET gridstep_lua_host PROPERTY EXPORT_NAME lua)
set_property(TARGET gridstep_lua PROPERTY EXPORT_NAME internal_lua)
set_property(TARGET gridstep_host PROPERTY EXPORT_NAME internal_host)
set_property(TARGET gridstep_proto PROPERTY EXPORT_NAME internal_proto)
set_property(TARGET gridstep_server PROPERTY EXPORT_NAME internal_server)

install(TARGETS gridstep gridstep_engine)
install(FILES server/embed/gridstep_engine.h TYPE INCLUDE)
# The npm package, if `./dev wasm` has made it.
install(DIRECTORY build/engine DESTINATION ${CMAKE_INSTALL_DATADIR}/gridstep OPTIONAL)
install(TARGETS gridstep_core gridstep_games gridstep_library gridstep_conformance gridstep_proto gridstep_server
        gridstep_host gridstep_lua gridstep_lua_host
        EXPORT gridstep-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/ server/include/ TYPE INCLUDE)
install(EXPORT gridstep-targets NAMESPACE gridstep:: DESTINATION ${package_dir})

# The interface only grows, so a later release serves whoever asks for an earlier one.
write_basic_package_version_file(gridstep-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/gridstep-config.cmake
              ${CMAKE_CURRENT_LIST_DIR}/gridstep-prometheus-config.cmake
              ${CMAKE_CURRENT_LIST_DIR}/replay_tests.cmake
              ${PROJECT_BINARY_DIR}/gridstep-config-version.cmake
        DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC RENAME copyright)

# These libraries are compiled in, wholly or in part, and their licences ask for their notices to
# go along. Boost's doesn't. Other systems than Debian keep the files elsewhere.
foreach(package IN ITEMS libcli11-dev libcpp-jwt-dev libfmt-dev liblua5.4-dev libspdlog-dev libtomlplusplus-dev
                         libxxhash-dev nlohmann-json3-dev prometheus-cpp-dev)
  set(notice /usr/share/doc/${package}/copyright)
  if(EXISTS ${notice})
    file(REAL_PATH ${notice} notice)
    install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party RENAME ${package})
  endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Gridstep authors")
set(CPACK_PACKAGE_DESCRIPTION
    "The gridstep program, and the headers, libraries and CMake package for a game of your own.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For the certificates of a login service and of a webhook's receiver.
set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates)
# Only a game in C++ needs these.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.25)" "g++ (>= 4:12)" make
       "libcurl4-openssl-dev | libcurl-dev" libfmt-dev libpq-dev
       libpugixml-dev libspdlog-dev libsqlite3-dev libssl-dev prometheus-cpp-dev)
include(CPack)
