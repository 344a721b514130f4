#include "server/cli/profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <set>
#include <sstream>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "server/tools/curve.hpp"

namespace gridstep::cli {
namespace {

std::atomic<Profile*> running_profile = nullptr;

}  // namespace

Profile::Profile(const GameType& game) : script_(game.script.get()) {
  if (!script_) throw std::runtime_error("--profile is for games in Lua");
  running_profile = this;
}

Profile::~Profile() {
  running_profile = nullptr;
}

bool Profile::take_sample(const lua::SampledCall& call) {
  // Lua takes longer to find each deeper call.
  constexpr int deepest = 100;
  Profile* const profile = running_profile;
  if (profile) profile->add(call);
  return profile && call.depth < deepest;
}

void Profile::add(const lua::SampledCall& call) {
  // What is on a stack twice counts once.
  thread_local std::set<const Samples*> on_stack;
  const std::scoped_lock lock(mutex_);
  if (call.depth == 0) {
    on_stack.clear();
    ++samples_;
  }
  const std::string file(call.file);
  for (Samples* samples : {&functions_[{file, call.first_line}], &lines_[{file, call.line}]}) {
    if (call.depth == 0) ++samples->own;
    if (on_stack.insert(samples).second) ++samples->total;
  }
}

std::string Profile::text() const {
  if (samples_ == 0) return "\nprofile: no samples; play more sessions\n";
  return fmt::format("\nprofile: {} samples, one for each millisecond in Lua\n", samples_) +
         text_of(functions_, "function") + text_of(lines_, "line");
}

std::string Profile::text_of(const Table& table, std::string_view heading) const {
  constexpr std::size_t most_rows = 15;
  std::vector<std::pair<Line, Samples>> rows(table.begin(), table.end());
  std::ranges::sort(rows, {}, [](const auto& row) {
    return std::tuple(-row.second.own, -row.second.total, row.first);
  });
  rows.resize(std::min(rows.size(), most_rows));

  const auto place_of = [](const Line& line) {
    return fmt::format("{}:{}", tools::printable(line.first), std::max(line.second, 1));
  };
  const auto percent = [this](std::int64_t samples) {
    return 100 * static_cast<double>(samples) / static_cast<double>(samples_);
  };
  std::size_t width = 0;
  for (const auto& [line, samples] : rows) width = std::max(width, place_of(line).size());
  std::string text = fmt::format("\n   own   total  {}\n", heading);
  for (const auto& [line, samples] : rows) {
    text += fmt::format("{:5.1f}%  {:5.1f}%  {:{}}  {:.80}\n", percent(samples.own),
                        percent(samples.total), place_of(line), width, source_of(line));
  }
  return text;
}

std::string Profile::source_of(const Line& line) const {
  if (line.second == 0) return "(the file, as it loads)";
  const auto file = script_->files.texts.find(line.first);
  if (file == script_->files.texts.end()) return "";
  std::istringstream lines(file->second);
  std::string source;
  for (int number = 0; number < line.second; ++number) std::getline(lines, source);
  return tools::printable(source.erase(0, source.find_first_not_of(" \t")));
}

}  // namespace gridstep::cli
