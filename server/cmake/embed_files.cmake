# Writes NAME.cpp, which holds FILES (named from ROOT) as `gridstep::server::NAME()`.
set(entries "")
list(LENGTH FILES count)
foreach(name IN LISTS FILES)
  file(READ ${ROOT}/${name} hex HEX)
  file(SHA1 ${ROOT}/${name} digest)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", \"${escaped}\"sv, \"${digest}\"},\n")
endforeach()

file(WRITE ${NAME}.cpp "#include <array>
#include <span>

#include \"server/ports/embedded_file.hpp\"

#pragma GCC diagnostic ignored \"-Woverlength-strings\"
using namespace std::string_view_literals;

namespace gridstep::server {
std::span<const EmbeddedFile> ${NAME}() {
  static constexpr std::array<EmbeddedFile, ${count}> files{{
${entries}  }};
  return files;
}
}
")
