#include "proto/tiled/properties.hpp"

#include "proto/tiled/error.hpp"
#include "proto/tiled/names.hpp"

namespace gridstep::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_label = 100;

// Maps and projects spell it differently.
std::string_view custom_type_of(Node item) {
  return item[item["propertyType"] ? "propertyType" : "propertytype"].text();
}

std::optional<bool> flag_of(Node value, Node item) {
  if (value.is_flag()) return value.flag();
  if (const std::optional<double> number = value.as_number()) {
    // The index of an enum's value, or the id of an object, is no flag.
    const bool is_count = custom_type_of(item).empty() && item["type"].text() != "object";
    return is_count && (number == 0.0 || number == 1.0) ? std::optional(number == 1.0)
                                                        : std::nullopt;
  }
  return value.is_text() ? flag_in(value.text()) : std::nullopt;
}

}  // namespace

void Properties::open_project(const fs::path& map, const fs::path& project, Documents& documents) {
  const std::vector<fs::path> files = project.empty() ? projects_of(map) : std::vector{project};
  if (files.size() > 1) {
    why_no_project_ =
        "several projects in " + quote(files[0].parent_path().string()) + " hold the map";
  } else if (files.size() == 1) {
    within("project " + quote(files[0].string()), [&] { project_.emplace(files[0], documents); });
  }
}

std::optional<Solidity> Properties::of_class(const std::string& name, std::string_view use) {
  // A class that says what it is by its name needs no definition.
  if (!knows(name) && (meaning_of(name) || called_solid(name).has_value())) return std::nullopt;
  return defaults(name, use, 0);
}

std::optional<Solidity> Properties::resolve(Node owner, std::string_view use) {
  std::optional<Solidity> own = read(owner["properties"]);
  return own ? own : of_class(read_label(owner["class"]), use);
}

void Properties::pass_over(Node terrain) {
  if (read(terrain["properties"]).value_or(Solidity{}).solid) {
    terrains_.insert(read_label(terrain["name"]));
  }
}

std::vector<std::string> Properties::warnings() const {
  std::vector<std::string> warnings;
  if (!unknown_classes_.empty() && project_) {
    warnings.push_back("the project lacks these classes, so they have no defaults: " +
                       list_of(unknown_classes_));
  } else if (!unknown_classes_.empty()) {
    warnings.push_back(why_no_project_ + "; name one with --project if the defaults of these " +
                       "classes make walls: " + list_of(unknown_classes_));
  }
  if (!unreadable_.empty()) {
    warnings.push_back("ignored properties where they are neither true nor false: " +
                       list_of(unreadable_));
  }
  if (!terrains_.empty()) {
    warnings.push_back("a terrain's properties make no walls; give them to the tiles of " +
                       list_of(terrains_));
  }
  return warnings;
}

// Of several on one thing, any that says solid counts.
std::optional<Solidity> Properties::read(Node properties, int depth) {
  check_property_depth(depth);
  std::optional<Solidity> found;
  const auto consider = [&](std::optional<Solidity> said) {
    if (said && (!found || (said->solid && !found->solid))) found = std::move(said);
  };
  if (properties.is_object()) {
    for (const auto& [name, value] : properties.members()) {
      consider(read_one(name, value, {}, depth));
    }
  } else {
    for (const Node item : properties.items()) {
      consider(read_one(item["name"].text(), item["value"], item, depth));
    }
  }
  return found;
}

std::optional<Solidity> Properties::read_one(std::string_view name, Node value, Node item,
                                             int depth) {
  std::optional<Solidity> said;
  // Of a value whose type is a class, only the members that were changed are saved.
  if (value.is_object() || item["type"].text() == "class") {
    said = read(value, depth + 1);
    if (!said) said = defaults(custom_type_of(item), "property", depth + 1);
  }
  const std::optional<bool> means_solid = property_means_solid(name);
  if (said || !means_solid.has_value()) return said;

  std::string property(name.substr(0, longest_label));
  if (const std::optional<bool> flag = flag_of(value, item)) {
    return Solidity{.solid = *flag == *means_solid, .property = std::move(property)};
  }
  unreadable_.insert(std::move(property));
  return std::nullopt;
}

std::optional<Solidity> Properties::defaults(std::string_view name, std::string_view use,
                                             int depth) {
  if (name.empty()) return std::nullopt;
  if (!knows(name)) {
    unknown_classes_.emplace(name.substr(0, longest_label));
    return std::nullopt;
  }
  const Node members = project_->members(name, use);
  // Entered before it is read, so that a class which contains itself ends.
  const auto [known, is_new] = defaults_.try_emplace(members);
  if (is_new) {
    known->second = within("class " + quote(name), [&] { return read(members, depth); });
    if (known->second) known->second->default_of = name.substr(0, longest_label);
  }
  return known->second;
}

std::string read_type(Node node) {
  return read_label(node["class"].text().empty() ? node["type"] : node["class"]);
}

std::string read_label(Node label) {
  return std::string(label.text().substr(0, longest_label));
}

}  // namespace gridstep::tiled
