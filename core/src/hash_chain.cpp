#include "hash_chain.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>

namespace gridstep {

Hash HashChain::fold(const Frame& frame, std::uint64_t words_drawn) {
  const auto hashed = [](const Event& event) { return event.kind != EventKind::cue; };

  bytes_.clear();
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

  last_ = XXH3_64bits(bytes_.data(), bytes_.size());
  return last_;
}

void HashChain::add(std::int64_t number) {
  std::array<char, 8> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>(static_cast<std::uint64_t>(number) >> (8 * i));
  }
  bytes_.append(bytes.data(), bytes.size());
}

void HashChain::add(std::string_view text) {
  add(std::ssize(text));
  bytes_ += text;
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
