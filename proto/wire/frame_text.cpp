#include "proto/wire/frame_text.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>

#include "proto/json/json.hpp"

namespace gridstep::proto {
namespace {

struct Word {
  std::string_view text;
};
struct Hex {
  Hash hash;
};

// Keys, `Word`s and `Name`s never need escaping.
class Writer {
 public:
  std::string text() const { return fmt::to_string(out_); }

  template <class Item>
  void object(const Item& item) {
    put('{');
    members(item);
    close('}');
  }

 private:
  void members(const Frame& frame) {
    member("type", Word{"frame"});
    member("tick", frame.tick);
    member("events", frame.events);
    if (!frame.inputs.empty()) member("inputs", frame.inputs);
    if (!frame.stats.empty()) member("stats", frame.stats);
    if (!frame.sight.empty()) member("sight", frame.sight);
    member("busy", frame.busy);
    member("hash", Hex{frame.hash});
  }

  void members(const Event& event) {
    const bool travels = event.kind == EventKind::move || event.kind == EventKind::swap;
    member("kind", Word{name_of(event.kind)});
    if (event.kind == EventKind::swap) {
      member("ids", std::vector{event.id, event.partner});
    } else if (event.kind != EventKind::cue) {
      member("id", event.id);
    }
    if (!event.name.empty()) member(event.kind == EventKind::cue ? "name" : "piece", event.name);
    if (event.value) member("value", *event.value);
    if (event.at) member(travels ? "from" : "at", *event.at);
    if (event.to) member("to", *event.to);
    if (event.timed()) member("ticks", event.ticks);
    if (!event.props.empty() || event.kind == EventKind::update) member("props", event.props);
    board_and_layer(event.board, event.layer);
    if (!event.seats.is_everyone()) member("seats", event.seats.seats());
  }

  void members(const Sight& sight) {
    sight.stat.empty() ? member("id", sight.id) : member("stat", sight.stat);
    if (!sight.seats.is_everyone()) member("seats", sight.seats.seats());
    if (!sight.disguise.empty()) member("disguise", sight.disguise);
  }

  void members(const InputStatus& input) {
    member("seat", input.seat);
    member("seq", input.seq);
    member("status", Word{name_of(input.status)});
    if (!input.reason.empty()) member("reason", input.reason);
    if (input.repeat) member("repeat", Value(true));
  }

  void members(const Snapshot& snapshot) {
    member("tick", snapshot.tick);
    member("hash", Hex{snapshot.hash});
    member("busy", snapshot.busy);
    member("boards", snapshot.boards);
    member("pieces", snapshot.pieces);
    member("stats", snapshot.stats);
    member("running", snapshot.running);
  }

  void members(const Snapshot::Board& board) {
    member("width", board.size.width);
    member("height", board.size.height);
    if (board.layers > 1) member("layers", board.layers);
    if (board.hidden_rows > 0) member("hidden_rows", board.hidden_rows);
  }

  void members(const Snapshot::Standing& standing) {
    const Piece& piece = standing.piece;
    member("id", piece.id);
    member("piece", piece.name);
    member("at", piece.place.cell);
    if (!standing.props.empty()) member("props", standing.props);
    board_and_layer(piece.place.board, piece.place.layer);
  }

  void members(const Snapshot::Running& running) {
    members(running.event);
    member("start", running.start);
  }

  void members(const Result& result) {
    member("reason", result.reason);
    if (!result.winners.empty()) member("winners", result.winners);
    member("stats", result.stats);
    if (!result.concealed.empty()) member("concealed", result.concealed);
  }

  void members(const Values& values) {
    for (const auto& [name, value] : values) member(name.view(), value);
  }

  void board_and_layer(int board, int layer) {
    if (board != 0) member("board", board);
    if (layer != 0) member("layer", layer);
  }

  template <class Item>
  void member(std::string_view key, const Item& item) {
    put('"');
    put(key);
    put("\":");
    write(item);
    put(',');
  }

  void write(std::int64_t number) {
    const fmt::format_int digits(number);
    put({digits.data(), digits.size()});
  }
  void write(int number) { write(std::int64_t{number}); }
  void write(PieceId id) { write(static_cast<std::int64_t>(id)); }

  void write(Cell cell) {
    put('[');
    write(cell.x);
    put(',');
    write(cell.y);
    put(']');
  }

  void write(Word word) {
    put('"');
    put(word.text);
    put('"');
  }
  void write(const Name& name) { write(Word{name.view()}); }
  void write(Hex hex) { fmt::format_to(fmt::appender(out_), FMT_COMPILE("\"{:016x}\""), hex.hash); }

  void write(const Value& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value.variant())) {
      write(*number);
    } else if (const auto* text = std::get_if<std::string>(&value.variant())) {
      put(proto::quoted(*text));
    } else {
      put(value.flag() ? "true" : "false");
    }
  }

  template <class Item>
  void write(const std::vector<Item>& items) {
    put('[');
    for (const Item& item : items) {
      write(item);
      put(',');
    }
    close(']');
  }

  template <class Item>
  void write(const Item& item) {
    object(item);
  }

  // Every item is followed by a comma, and the last one's makes way for the bracket.
  void close(char bracket) {
    if (out_[out_.size() - 1] == ',') out_.resize(out_.size() - 1);
    put(bracket);
  }

  void put(char letter) { out_.push_back(letter); }
  void put(std::string_view text) {
    const std::size_t size = out_.size();
    out_.resize(size + text.size());
    std::ranges::copy(text, out_.data() + size);
  }

  // Most frames fit on the stack.
  fmt::basic_memory_buffer<char, 4096> out_;
};

template <class Item>
std::string text_of(const Item& item) {
  Writer writer;
  writer.object(item);
  return writer.text();
}

}  // namespace

std::string frame_text(const Frame& frame) {
  return text_of(frame);
}

std::string snapshot_text(const Snapshot& snapshot) {
  return text_of(snapshot);
}

std::string result_text(const Result& result) {
  return text_of(result);
}

std::string hash_text(Hash hash) {
  return fmt::format(FMT_COMPILE("{:016x}"), hash);
}

}  // namespace gridstep::proto
