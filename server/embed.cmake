# Writes OUT, a source file that holds FILES (named from ROOT) as `gridstep::server::page_files()`.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${ROOT}/${name} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", \"${escaped}\"sv},\n")
endforeach()

file(WRITE ${OUT} "#include \"server/http/page.hpp\"

using namespace std::string_view_literals;

std::span<const gridstep::server::PageFile> gridstep::server::page_files() {
  static constexpr PageFile files[] = {
${entries}  };
  return files;
}
")
