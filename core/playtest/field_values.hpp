#pragma once

#include <any>
#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "gridstep/fields.hpp"

// A config or an action as plain values, for code that knows no game's types.
namespace gridstep {

/// A choice is held as its index.
using FieldValue =
    std::variant<int, bool, std::string, std::vector<std::string>, Cell, std::vector<PieceId>>;
using FieldValues = std::map<std::string, FieldValue, std::less<>>;

/// A game's `describe_config` or `describe_action`.
using Describe = void (*)(std::any&, Fields&);

FieldValues values_of(Describe describe, std::any object);
/// Fields that `values` doesn't name stay as they are.
std::any with_values(Describe describe, std::any object, const FieldValues& values);

}  // namespace gridstep
