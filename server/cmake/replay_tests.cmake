# gridstep_add_replay_tests(<program target> <folder>)
#
# Adds a test for each *.jsonl in the folder, at any depth, which runs `<program> verify` on it and
# is named by its path in the project. The next build finds new files.
function(gridstep_add_replay_tests program folder)
  if(NOT TARGET ${program} OR ARGN)
    message(FATAL_ERROR "usage: gridstep_add_replay_tests(<program target> <folder>)")
  endif()
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${folder}")
  file(GLOB_RECURSE recordings CONFIGURE_DEPENDS "${pattern}/*.jsonl")
  # A mistyped folder must not pass: `verify` fails on it and says why.
  if(NOT recordings)
    set(recordings "${folder}")
  endif()
  foreach(recording IN LISTS recordings)
    cmake_path(RELATIVE_PATH recording BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    add_test(NAME "${recording}" COMMAND ${program} verify -- "${recording}"
             WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties("${recording}" PROPERTIES LABELS replay)
  endforeach()
endfunction()
