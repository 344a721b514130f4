# Writes skeleton_files.inc: the project that `gridstep new` copies, as a C++ list.
block()
  set(entries "")
  foreach(name .ci/run .gitignore CMakeLists.txt README.md replays/three_coins.jsonl
               src/game.cpp src/game.hpp src/main.cpp tests/conformance.cpp)
    set(path "${PROJECT_SOURCE_DIR}/server/cli/skeleton/${name}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" text)
    string(APPEND entries "File{\"${name}\", R\"skeleton(${text})skeleton\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT skeleton_files.inc CONTENT "@entries@" @ONLY)
endblock()
