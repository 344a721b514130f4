#include "proto/wire/look_json.hpp"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

namespace gridstep::proto {
namespace {

constexpr std::array shapes{"square",         "circle",       "diamond", "triangle", "hexagon",
                            "star",           "heart",        "cross",   "fill",     "outline",
                            "stripes_across", "stripes_down", "ring"};
constexpr std::array blasts{"", "row", "column", "ring"};
constexpr std::array gauges{"text", "hearts", "bar", "countdown", "pieces"};
constexpr std::array gestures{"",         "tap",       "drag", "swipe_left", "swipe_right",
                              "swipe_up", "swipe_down"};
constexpr std::array repeats{"", "each_turn", "timed"};
constexpr std::array previews{"", "swap", "move"};

template <class Enum, std::size_t Count>
std::string word(const std::array<const char*, Count>& words, Enum value) {
  return words.at(static_cast<std::size_t>(value));
}

std::string shape_text(std::optional<Look::Shape> shape) {
  return shape ? word(shapes, *shape) : "";
}

std::string colour_text(std::optional<Look::Rgb> colour) {
  return colour ? fmt::format("#{:06x}", *colour & 0xffffffU) : "";
}

// Builds an object that leaves out empty text, empty lists and flags that are off.
class Sparse {
 public:
  Sparse& add(const char* key, OrderedJson value) {
    const bool unset = value.is_string() ? value.get_ref<const std::string&>().empty()
                                         : value.empty() || value == false;
    if (!unset) json_[key] = std::move(value);
    return *this;
  }
  Sparse& name(const char* key, Name value) { return add(key, value.view()); }
  OrderedJson take() { return std::move(json_); }

 private:
  OrderedJson json_ = OrderedJson::object();
};

template <class Item>
OrderedJson list_of(const std::vector<Item>& items, OrderedJson (*describe)(const Item&)) {
  OrderedJson json = OrderedJson::array();
  for (const Item& item : items) json.push_back(describe(item));
  return json;
}

OrderedJson describe_values(const Values& values) {
  OrderedJson json = OrderedJson::object();
  for (const auto& [name, value] : values) {
    json[name.str()] =
        std::visit([](const auto& any) { return OrderedJson(any); }, value.variant());
  }
  return json;
}

OrderedJson describe_clip(const Look::Clip& clip) {
  return Sparse()
      .name("facing", clip.facing)
      .add("frames", clip.frames)
      .add("delay", clip.delay)
      .add("mirrored", clip.mirrored)
      .take();
}

OrderedJson describe_skin(const Look::Skin& skin) {
  return Sparse()
      .name("piece", skin.piece)
      .add("when", describe_values(skin.when))
      .add("colour", colour_text(skin.colour))
      .add("shape", shape_text(skin.shape))
      .add("mark", shape_text(skin.mark))
      .add("label", skin.label)
      .add("sheet", skin.sheet)
      .add("clips", list_of(skin.clips, describe_clip))
      .add("icon", skin.icon)
      .add("depth", skin.depth ? OrderedJson(*skin.depth) : OrderedJson())
      .add("picture", skin.picture)
      .add("frame_size", skin.frame_size
                             ? OrderedJson::array({skin.frame_size->width, skin.frame_size->height})
                             : OrderedJson())
      .add("frame", skin.frame ? OrderedJson(*skin.frame) : OrderedJson())
      .add("opaque", skin.opaque)
      .take();
}

OrderedJson describe_meter(const Look::Meter& meter) {
  return Sparse()
      .name("stat", meter.stat)
      .add("label", meter.label)
      .add("gauge", word(gauges, meter.gauge))
      .name("max", meter.max)
      .name("icon", meter.icon)
      .add("quiet", meter.quiet)
      .take();
}

OrderedJson describe_effect(const Look::Effect& effect) {
  return Sparse()
      .name("cue", effect.cue)
      .add("text", effect.text)
      .add("colour", colour_text(effect.colour))
      .add("sparks", effect.sparks)
      .add("shake", effect.shake)
      .add("blast", word(blasts, effect.blast))
      .add("sound", effect.sound)
      .name("event", effect.event)
      .take();
}

OrderedJson describe_control(const Look::Control& control) {
  Sparse json;
  json.add("label", control.label)
      .add("action", describe_values(control.action))
      .add("keys", control.keys)
      .add("gesture", word(gestures, control.gesture))
      .add("button", control.button)
      .add("repeat", word(repeats, control.repeat))
      .name("ids", control.ids)
      .add("when", describe_values(control.when))
      .add("on_rival_board", control.on_rival_board)
      .add("preview", word(previews, control.preview));
  if (control.repeat == Look::Repeat::timed) {
    json.add("delay", control.delay).add("interval", control.interval);
  }
  return json.take();
}

OrderedJson describe_caption(const Look::Caption& caption) {
  return Sparse().add("text", caption.text).add("own", caption.own).take();
}

OrderedJson describe_rise(const Look::Rise& rise) {
  return Sparse()
      .name("offset", rise.offset)
      .name("since", rise.since)
      .name("rate", rise.rate)
      .name("next_row", rise.next_row)
      .name("shift", rise.shift)
      .take();
}

}  // namespace

OrderedJson describe_look(const Look& look) {
  OrderedJson inks = OrderedJson::object();
  for (const auto& [letter, colour] : look.inks) inks[std::string(1, letter)] = colour_text(colour);
  OrderedJson rejections = OrderedJson::object();
  for (const auto& [reason, text] : look.rejections) rejections[reason.str()] = text;
  return Sparse()
      .add("skins", list_of(look.skins, describe_skin))
      .add("inks", std::move(inks))
      .add("floor", describe_skin(look.floor))
      .add("meters", list_of(look.meters, describe_meter))
      .add("effects", list_of(look.effects, describe_effect))
      .add("controls", list_of(look.controls, describe_control))
      .add("cursor", OrderedJson::array({look.cursor.width, look.cursor.height}))
      .name("hidden_rows", look.hidden_rows)
      .name("follow", look.follow)
      .add("rise", look.rise ? describe_rise(*look.rise) : OrderedJson())
      .add("captions", list_of(look.captions, describe_caption))
      .add("rejections", std::move(rejections))
      .add("cooperative", look.cooperative)
      .add("background", look.background)
      .name("fog", look.fog)
      .add("win_sound", look.win_sound)
      .add("lose_sound", look.lose_sound)
      .take();
}

}  // namespace gridstep::proto
