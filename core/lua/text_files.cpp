#include "core/lua/text_files.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <lua.hpp>
#include <stdexcept>

namespace gridstep::lua {

void require_utf8(const std::string& path, std::string_view text) {
  namespace utf = boost::locale::utf;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    const char* const start = next;
    if (utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, end))) continue;
    throw std::runtime_error(path + ':' + std::to_string(1 + std::count(text.data(), start, '\n')) +
                             ": this is not UTF-8; save the file as UTF-8");
  }
}

std::string as_plain_text(const std::string& path, std::string_view text) {
  const auto refuse = [&](const char* cause) { throw std::runtime_error(path + ":1: " + cause); };
  if (text.starts_with(LUA_SIGNATURE)) refuse("this is compiled Lua; give its source");
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      text.find('\0') != std::string_view::npos) {
    refuse("the file is UTF-16, or no text; save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string plain;
  for (char before = 0; const char letter : text) {
    if (letter != '\n' || before != '\r') plain += letter == '\r' ? '\n' : letter;
    before = letter;
  }
  require_utf8(path, plain);
  return plain;
}

std::vector<std::string_view> sorted_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    // Spaces at a line's end can't be seen, and would make its word one that nobody finds.
    const std::size_t last = line.find_last_not_of(" \t");
    if (last != std::string_view::npos) lines.push_back(line.substr(0, last + 1));
  }
  std::ranges::sort(lines);
  lines.shrink_to_fit();
  return lines;
}

}  // namespace gridstep::lua
