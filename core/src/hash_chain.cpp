#include "hash_chain.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string_view>
#include <vector>

namespace gridstep {
namespace {

// Each `put` writes one item and returns its end.
char* put(char* out, std::int64_t number) {
  auto bytes = std::bit_cast<std::array<char, 8>>(number);
  if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(bytes);
  std::memcpy(out, bytes.data(), bytes.size());
  return out + bytes.size();
}

char* put(char* out, std::string_view text) {
  return std::ranges::copy(text, put(out, std::ssize(text))).out;
}

// A name's letters are held inline. Copying them all takes two instructions, where copying just
// enough takes a call; the next item overwrites the rest.
char* put(char* out, const Name& name) {
  const std::string_view text = name.view();
  out = put(out, std::ssize(text));
  std::memcpy(out, text.data(), Name::max_length);
  return out + text.size();
}

char* put(char* out, const std::optional<Cell>& cell) {
  const Cell known = cell.value_or(Cell{-1, -1});
  return put(put(out, known.x), known.y);
}

const Name& kind_name(EventKind kind) {
  static const std::array names{Name(name_of(EventKind::create)), Name(name_of(EventKind::destroy)),
                                Name(name_of(EventKind::move)), Name(name_of(EventKind::swap)),
                                Name(name_of(EventKind::update))};
  return names.at(static_cast<std::size_t>(kind));
}

// What is hashed. All but the largest frames fit on the stack, so a session keeps no buffer.
class Bytes {
 public:
  Bytes() = default;
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;

  template <class... Items>
  void add(const Items&... items) {
    char* out = room_for((room_of(items) + ...));
    ((out = put(out, items)), ...);
    used_ = static_cast<std::size_t>(out - start_);
  }

  void add_values(const Values& values) {
    add(std::ssize(values));
    for (const auto& [name, value] : values) {
      using namespace std::string_view_literals;
      if (const auto* number = std::get_if<std::int64_t>(&value.variant())) {
        add(name, "integer"sv, *number);
      } else if (const auto* text = std::get_if<std::string>(&value.variant())) {
        add(name, "text"sv, std::string_view(*text));
      } else {
        add(name, value.flag() ? "true"sv : "false"sv);
      }
    }
  }

  Hash hash() const { return XXH3_64bits(start_, used_); }

 private:
  static constexpr std::size_t room_of(const auto& /*item*/) { return 8 + Name::max_length; }
  static constexpr std::size_t room_of(std::string_view text) { return 8 + text.size(); }

  char* room_for(std::size_t count) {
    if (used_ + count > capacity_) move_to_heap(2 * (used_ + count));
    return start_ + used_;
  }

  void move_to_heap(std::size_t capacity) {
    std::vector<char> larger(capacity);
    std::copy_n(start_, used_, larger.data());
    heap_ = std::move(larger);
    start_ = heap_.data();
    capacity_ = capacity;
  }

  std::array<char, 16 << 10> stack_;
  std::vector<char> heap_;
  char* start_ = stack_.data();
  std::size_t capacity_ = stack_.size();
  std::size_t used_ = 0;
};

void add_seats(Bytes& bytes, SeatSet audience) {
  const std::vector<Seat> seats = audience.is_everyone() ? std::vector{-1} : audience.seats();
  bytes.add(std::ssize(seats));
  for (const Seat seat : seats) bytes.add(seat);
}

void add_sight(Bytes& bytes, const Frame& frame) {
  bytes.add(std::ssize(frame.sight));
  for (const Sight& sight : frame.sight) {
    bytes.add(static_cast<std::int64_t>(sight.id), sight.stat, sight.disguise);
    add_seats(bytes, sight.seats);
  }
  for (const Event& event : frame.events) {
    if (!event.seats.is_everyone()) add_seats(bytes, event.seats);
  }
}

}  // namespace

Hash HashChain::fold(const Frame& frame, std::uint64_t words_drawn, bool with_sight) {
  const auto hashed = [](const Event& event) { return event.kind != EventKind::cue; };

  Bytes bytes;
  bytes.add(static_cast<std::int64_t>(last_), frame.tick, frame.busy,
            std::ranges::count_if(frame.events, hashed));
  for (const Event& event : frame.events) {
    if (!hashed(event)) continue;
    bytes.add(kind_name(event.kind), static_cast<std::int64_t>(event.id),
              static_cast<std::int64_t>(event.partner), event.name, event.board, event.layer,
              event.at, event.to, event.ticks);
    event.props.empty() ? bytes.add(0) : bytes.add_values(event.props);
  }
  bytes.add(std::ssize(frame.inputs));
  for (const InputStatus& input : frame.inputs) {
    bytes.add(input.seat, input.seq, name_of(input.status), input.reason, input.repeat ? 1 : 0);
  }
  bytes.add_values(frame.stats);
  bytes.add(static_cast<std::int64_t>(words_drawn));
  if (with_sight) add_sight(bytes, frame);
  return last_ = bytes.hash();
}

}  // namespace gridstep
