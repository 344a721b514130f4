#pragma once

#include <string>

namespace gridstep {

/// `a, b, c` or `none`, for a message that says what there is to choose from.
template <class Names>
std::string name_list(const Names& names) {
  std::string list;
  for (const auto& name : names) list.append(list.empty() ? "" : ", ").append(name);
  return list.empty() ? "none" : list;
}

}  // namespace gridstep
