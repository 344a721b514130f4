#include "proto/tiled/project.hpp"

#include <algorithm>

#include "proto/tiled/error.hpp"

namespace gridstep::tiled {
namespace {

namespace fs = std::filesystem;

bool holds(const fs::path& project, const fs::path& map) {
  return within("project " + quote(project.string()), [&] {
    Documents documents;
    const std::vector<Node> folders = documents.open(project, "project")["folders"].items();
    return folders.empty() || std::ranges::any_of(folders, [&](Node name) {
             std::error_code missing;
             const fs::path folder = fs::canonical(project.parent_path() / name.text(), missing);
             return !missing && std::ranges::mismatch(folder, map).in1 == folder.end();
           });
  });
}

}  // namespace

Project::Project(const fs::path& file, Documents& documents) {
  const Node root = documents.open(file, "project");
  if (root.is_list()) {
    add_object_types(root);
    return;
  }
  if (!root["propertyTypes"] && !root["folders"] && !root["objectTypesFile"]) {
    throw MapError(R"(the file is not a Tiled project: it has no "propertyTypes" or "folders")");
  }
  for (const Node type : root["propertyTypes"].items()) {
    if (type["type"].text() != "class") continue;
    if (!type["useAs"]) members_.try_emplace({type["name"].text(), ""}, type["members"]);
    for (const Node use : type["useAs"].items()) {
      members_.try_emplace({type["name"].text(), use.text()}, type["members"]);
    }
  }
  if (root["objectTypesFile"].text().empty()) return;
  const fs::path types = file.parent_path() / root["objectTypesFile"].text();
  within("object types " + quote(types.string()),
         [&] { add_object_types(documents.open(types, "list of object types")); });
}

void Project::add_object_types(Node types) {
  for (const Node type : types.items()) {
    // Types that were exported from a newer project come as a list too, with `members`.
    const Node members = type["members"] ? type["members"] : type["properties"];
    members_.try_emplace({type["name"].text(), ""}, members);
  }
}

bool Project::has_class(std::string_view name) const {
  const auto first = members_.lower_bound({name, ""});
  return first != members_.end() && first->first.first == name;
}

Node Project::members(std::string_view name, std::string_view use) const {
  auto found = members_.find({name, use});
  if (found == members_.end()) found = members_.find({name, ""});
  return found == members_.end() ? Node() : found->second;
}

std::vector<fs::path> projects_of(const fs::path& map) {
  std::error_code unreadable;
  const fs::path real = fs::canonical(map, unreadable);
  std::vector<fs::path> projects;
  for (fs::path folder = real; projects.empty() && folder.has_relative_path();) {
    folder = folder.parent_path();
    for (fs::directory_iterator entry(folder, unreadable), end; entry != end;
         entry.increment(unreadable)) {
      const fs::path& file = entry->path();
      if (file.extension() != ".tiled-project") continue;
      if (folder == real.parent_path() || holds(file, real)) projects.push_back(file);
    }
  }
  std::ranges::sort(projects);
  return projects;
}

}  // namespace gridstep::tiled
