#include "hash_chain.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace gridstep {

Hash HashChain::fold(const Frame& frame, std::uint64_t words_drawn) {
  const auto hashed = [](const Event& event) { return event.kind != EventKind::cue; };

  used_ = 0;
  add(static_cast<std::int64_t>(last_));
  add(frame.tick);
  add(frame.busy);
  add(std::ranges::count_if(frame.events, hashed));
  for (const Event& event : frame.events) {
    if (hashed(event)) add(event);
  }
  add(std::ssize(frame.inputs));
  for (const InputStatus& input : frame.inputs) add(input);
  add(frame.stats);
  add(static_cast<std::int64_t>(words_drawn));

  last_ = XXH3_64bits(bytes_.data(), used_);
  return last_;
}

inline char* HashChain::extend(std::size_t count) {
  used_ += count;
  if (used_ > bytes_.size()) bytes_.resize(2 * used_);
  return bytes_.data() + used_ - count;
}

inline void HashChain::add(std::int64_t number) {
  auto bytes = std::bit_cast<std::array<char, 8>>(number);
  if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(bytes);
  std::memcpy(extend(bytes.size()), bytes.data(), bytes.size());
}

void HashChain::add(std::string_view text) {
  add(std::ssize(text));
  std::ranges::copy(text, extend(text.size()));
}

void HashChain::add(const std::optional<Cell>& cell) {
  const Cell known = cell.value_or(Cell{-1, -1});
  add(known.x);
  add(known.y);
}

void HashChain::add(const Values& values) {
  add(std::ssize(values));
  for (const auto& [name, value] : values) {
    add(name.view());
    if (const auto* number = std::get_if<std::int64_t>(&value.variant())) {
      add("integer");
      add(*number);
    } else if (const auto* text = std::get_if<std::string>(&value.variant())) {
      add("text");
      add(*text);
    } else {
      add(value.flag() ? "true" : "false");
    }
  }
}

void HashChain::add(const Event& event) {
  add(name_of(event.kind));
  add(static_cast<std::int64_t>(event.id));
  add(static_cast<std::int64_t>(event.partner));
  add(event.name.view());
  add(event.board);
  add(event.layer);
  add(event.at);
  add(event.to);
  add(event.ticks);
  add(event.props);
}

void HashChain::add(const InputStatus& input) {
  add(input.seat);
  add(input.seq);
  add(name_of(input.status));
  add(input.reason.view());
  add(input.repeat ? 1 : 0);
}

}  // namespace gridstep
