# Every build compiles the targets. Only the `fuzz` preset has libFuzzer to link them with.
add_library(fuzz_entry OBJECT target.cpp)
target_include_directories(fuzz_entry PUBLIC ..)
target_link_libraries(fuzz_entry PUBLIC gridstep_proto gridstep_tiled)

foreach(reader message recording map)
  if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(fuzz_${reader} ${reader}.cpp)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${reader} OBJECT ${reader}.cpp)
  endif()
  target_link_libraries(fuzz_${reader} PRIVATE fuzz_entry)
endforeach()
