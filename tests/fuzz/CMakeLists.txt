# Every build compiles the targets. Only the `fuzz` preset has libFuzzer to link them with.
add_library(fuzz_entry OBJECT target.cpp)
target_include_directories(fuzz_entry PUBLIC ..)
target_link_libraries(fuzz_entry PUBLIC gridstep_proto gridstep_tiled)

foreach(reader message recording map websocket)
  if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(fuzz_${reader} ${reader}.cpp)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${reader} OBJECT ${reader}.cpp)
  endif()
  target_link_libraries(fuzz_${reader} PRIVATE fuzz_entry)
endforeach()

# Not the whole server, which would take far longer to build with the sanitizers.
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)
  target_sources(fuzz_websocket PRIVATE ${PROJECT_SOURCE_DIR}/server/net/websocket_frames.cpp
                 ${PROJECT_SOURCE_DIR}/server/net/websocket_reader.cpp)
  target_link_libraries(fuzz_websocket PRIVATE OpenSSL::Crypto)
endif()
