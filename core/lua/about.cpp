#include "core/lua/about.hpp"

#include <charconv>

namespace gridstep::lua {
namespace {

using Words = std::initializer_list<std::string_view>;

// A `read` for each type, so that `take` can fill any member.
void read(const Slot& given, int& number) {
  number = given.integer();
}
void read(const Slot& given, bool& flag) {
  flag = given.flag();
}
void read(const Slot& given, std::string& text) {
  text = given.text();
}
void read(const Slot& given, Name& name) {
  name = given.name();
}
void read(const Slot& given, Values& values) {
  values = given.values();
}

void read(const Slot& given, char& letter) {
  if (given.text().size() != 1) given.refuse("one letter of ASCII");
  letter = given.text()[0];
}

void read(const Slot& given, Look::Rgb& colour) {
  constexpr Look::Rgb white = 0xffffff;
  if (given.type() == LUA_TNUMBER) {
    colour = static_cast<Look::Rgb>(given.integer(0, white));
    return;
  }
  const std::string_view text = given.type() == LUA_TSTRING ? given.text() : "";
  const char* const end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, colour, 16).ptr != end) {
    given.refuse("a colour, such as 0xff8f33 or \"#ff8f33\"");
  }
}

template <class Enum>
void read_word(const Slot& given, Enum& value, Words words) {
  value = static_cast<Enum>(given.choice(words));
}

void read(const Slot& given, Pace& pace) {
  read_word(given, pace, {"turns", "realtime"});
}
void read(const Slot& given, OutOfTurn& what) {
  read_word(given, what, {"hold", "reject"});
}
void read(const Slot& given, Look::Gauge& gauge) {
  read_word(given, gauge, {"text", "hearts", "bar", "countdown", "pieces"});
}
void read(const Slot& given, Look::Shape& shape) {
  read_word(given, shape,
            {"square", "circle", "diamond", "triangle", "hexagon", "star", "heart", "cross", "fill",
             "outline", "stripes_across", "stripes_down", "ring"});
}
void read(const Slot& given, Look::Blast& blast) {
  read_word(given, blast, {"none", "row", "column", "ring"});
}
void read(const Slot& given, Look::Gesture& gesture) {
  read_word(given, gesture,
            {"none", "tap", "drag", "swipe_left", "swipe_right", "swipe_up", "swipe_down"});
}
void read(const Slot& given, Look::Repeat& repeat) {
  read_word(given, repeat, {"none", "each_turn", "timed"});
}

void read(const Slot& given, Look::Preview& preview) {
  read_word(given, preview, {"none", "swap", "move"});
}

void read(const Slot& given, Size& size);
void read(const Slot& given, Letter& letter);
void read(const Slot& given, Look::Clip& clip);
void read(const Slot& given, Look::Skin& skin);
void read(const Slot& given, Look::Meter& meter);
void read(const Slot& given, Look::Effect& effect);
void read(const Slot& given, Look::Control& control);
void read(const Slot& given, Look::Caption& caption);
void read(const Slot& given, Look::Rise& rise);
void read(const Slot& given, std::vector<Look::Ink>& inks);
void read(const Slot& given, std::vector<Look::Rejection>& rejections);

template <class Item>
void read(const Slot& given, std::optional<Item>& item) {
  read(given, item.emplace());
}

template <class Item>
void read(const Slot& given, std::vector<Item>& items) {
  for (lua_Integer number = 1, last = given.length(); number <= last; ++number) {
    read(given.item(number), items.emplace_back());
  }
}

template <class Type>
struct Member {
  const char* key;
  Type& value;
};
template <class Type>
Member(const char*, Type&) -> Member<Type>;

template <class Type>
void take(const Slot& table, Member<Type> member) {
  if (const Slot given = table[member.key]; given.given()) read(given, member.value);
}

// Any other field is a mistake.
template <class... Types>
void take_all(const Slot& table, Member<Types>... members) {
  table.allow_only({members.key...});
  (take(table, members), ...);
}

void read(const Slot& given, Size& size) {
  take_all(given, Member{"width", size.width}, Member{"height", size.height});
}

void read(const Slot& given, Look::Clip& clip) {
  take_all(given, Member{"facing", clip.facing}, Member{"frames", clip.frames},
           Member{"delay", clip.delay}, Member{"mirrored", clip.mirrored});
}

void read(const Slot& given, Look::Skin& skin) {
  take_all(given, Member{"piece", skin.piece}, Member{"when", skin.when},
           Member{"colour", skin.colour}, Member{"shape", skin.shape}, Member{"mark", skin.mark},
           Member{"label", skin.label}, Member{"sheet", skin.sheet}, Member{"clips", skin.clips},
           Member{"icon", skin.icon}, Member{"depth", skin.depth}, Member{"picture", skin.picture},
           Member{"frame_size", skin.frame_size}, Member{"frame", skin.frame},
           Member{"opaque", skin.opaque});
  if (skin.frame_size && (skin.frame_size->width < 1 || skin.frame_size->height < 1))
    given["frame_size"].refuse("a width and a height of 1 pixel or more");
  if (skin.frame < 0 && skin.frame) given["frame"].refuse("a frame's number, from 0");
}

void read(const Slot& given, Look::Meter& meter) {
  take_all(given, Member{"stat", meter.stat}, Member{"label", meter.label},
           Member{"gauge", meter.gauge}, Member{"max", meter.max}, Member{"icon", meter.icon},
           Member{"quiet", meter.quiet});
}

void read(const Slot& given, Look::Effect& effect) {
  take_all(given, Member{"cue", effect.cue}, Member{"text", effect.text},
           Member{"colour", effect.colour}, Member{"sparks", effect.sparks},
           Member{"shake", effect.shake}, Member{"blast", effect.blast},
           Member{"sound", effect.sound}, Member{"event", effect.event});
  if (!effect.event.empty())
    given["event"].choice(Words{"create", "destroy", "move", "swap", "update"});
}

void read(const Slot& given, Look::Control& control) {
  // `repeat` is one of Lua's own words.
  take_all(given, Member{"label", control.label}, Member{"action", control.action},
           Member{"keys", control.keys}, Member{"gesture", control.gesture},
           Member{"button", control.button}, Member{"repeats", control.repeat},
           Member{"delay", control.delay}, Member{"interval", control.interval},
           Member{"ids", control.ids}, Member{"when", control.when},
           Member{"on_rival_board", control.on_rival_board}, Member{"preview", control.preview});
}

void read(const Slot& given, Look::Caption& caption) {
  take_all(given, Member{"text", caption.text}, Member{"own", caption.own});
}

void read(const Slot& given, Look::Rise& rise) {
  take_all(given, Member{"offset", rise.offset}, Member{"since", rise.since},
           Member{"rate", rise.rate}, Member{"next_row", rise.next_row},
           Member{"shift", rise.shift});
}

void read(const Slot& given, Look& look) {
  take_all(given, Member{"skins", look.skins}, Member{"inks", look.inks},
           Member{"floor", look.floor}, Member{"meters", look.meters},
           Member{"effects", look.effects}, Member{"controls", look.controls},
           Member{"cursor", look.cursor}, Member{"hidden_rows", look.hidden_rows},
           Member{"follow", look.follow}, Member{"rise", look.rise},
           Member{"captions", look.captions}, Member{"rejections", look.rejections},
           Member{"cooperative", look.cooperative}, Member{"background", look.background},
           Member{"fog", look.fog}, Member{"win_sound", look.win_sound},
           Member{"lose_sound", look.lose_sound});
}

void read(const Slot& given, Letter& letter) {
  if (!given.item(1).given()) {
    take_all(given, Member{"letter", letter.letter}, Member{"piece", letter.piece},
             Member{"when", letter.when});
    return;
  }
  read(given.item(1), letter.letter);
  read(given.item(2), letter.piece);
  if (const Slot when = given.item(3); when.given()) read(when, letter.when);
}

void read(const Slot& given, std::vector<Look::Ink>& inks) {
  for (const std::string& key : given.keys()) {
    const Slot colour = given[key.c_str()];
    if (key.size() != 1) throw RulesFault(colour.path() + ": an ink is named by one letter");
    read(colour, inks.emplace_back(Look::Ink{key[0]}).colour);
  }
}

void read(const Slot& given, std::vector<Look::Rejection>& rejections) {
  for (const std::string& key : given.keys()) {
    read(given[key.c_str()], rejections.emplace_back(Look::Rejection{Name(key)}).text);
  }
}

Range read_seats(const Slot& given) {
  constexpr int most = SeatSet::capacity;
  const bool is_one_number = given.type() == LUA_TNUMBER;
  if (!is_one_number && (given.type() != LUA_TTABLE || given.length() != 2)) {
    given.refuse("a number, or the fewest and the most: { 1, 4 }");
  }
  const auto min =
      static_cast<int>(is_one_number ? given.integer(1, most) : given.item(1).integer(1, most));
  return {min, is_one_number ? min : static_cast<int>(given.item(2).integer(min, most))};
}

}  // namespace

About read_about(const Slot& game, bool is_before_engine_3) {
  About about{.name = game["name"].name()};
  if (about.name.empty()) throw RulesFault("name must not be empty");
  if (const Slot rules = game["rules"]; rules.given())
    about.rules = static_cast<int>(rules.integer(1, INT32_MAX));
  if (const Slot seats = game["seats"]; seats.given()) about.seats = read_seats(seats);
  if (const Slot look = game["look"]; look.given()) read(look, about.look);
  take(game, Member{"title", about.title});
  take(game, Member{"summary", about.summary});
  take(game, Member{"pace", about.pace});
  take(game, Member{"out_of_turn", about.out_of_turn});
  take(game, Member{"letters", about.letters});
  take(game, Member{"blank", about.blank});
  // Then, a script may have had fields of these names for its own ends.
  if (is_before_engine_3) return about;
  take(game, Member{"free_actions", about.free_actions});
  take(game, Member{"backend_actions", about.backend_actions});
  take(game, Member{"on_device", about.on_device});
  return about;
}

}  // namespace gridstep::lua
