// Any bytes from a client give the same messages whether they come whole or one by one, and no
// message is over the limit.
#include <cstdlib>
#include <utility>
#include <vector>

#include "fuzz/target.hpp"
#include "server/net/websocket_reader.hpp"

namespace gridstep::test {
namespace {

using Kind = websocket::Incoming::Kind;
constexpr std::size_t limit = 300;

std::vector<std::pair<Kind, std::string>> read_all(std::string_view bytes, std::size_t piece) {
  std::vector<std::pair<Kind, std::string>> found;
  websocket::Reader reader(limit);
  for (std::string unread; !bytes.empty(); bytes.remove_prefix(std::min(piece, bytes.size()))) {
    std::string_view rest = unread.append(bytes.substr(0, piece));
    while (const std::optional<websocket::Incoming> incoming = reader.next(rest)) {
      if (incoming->payload.size() > limit) std::abort();
      found.emplace_back(incoming->kind, incoming->payload);
      if (incoming->kind == Kind::close || incoming->kind == Kind::violation) return found;
    }
    unread.erase(0, unread.size() - rest.size());
  }
  return found;
}

}  // namespace

void fuzz(std::string_view text) {
  if (read_all(text, text.size()) != read_all(text, 1)) std::abort();
}

}  // namespace gridstep::test
