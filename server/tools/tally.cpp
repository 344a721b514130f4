#include "server/tools/tally.hpp"

#include <algorithm>
#include <limits>

namespace gridstep::tools {
namespace {

constexpr std::uint64_t most_bins = 16;

// Unsigned, since the distance between two stats may not fit their own type.
std::uint64_t distance(std::int64_t from, std::int64_t to) {
  return static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
}

// The first of 1, 2, 5, 10, 20, … that covers the span with few enough bins.
std::int64_t round_width(std::uint64_t span) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t width : {power, 2 * power, 5 * power}) {
      if (span / width < most_bins) return static_cast<std::int64_t>(width);
    }
  }
}

std::int64_t floor_divide(std::int64_t value, std::int64_t by) {
  return value / by - (value % by < 0 ? 1 : 0);
}

// The outermost bins may reach beyond what an integer holds.
std::int64_t edge(std::int64_t bin, std::int64_t width, std::int64_t offset) {
  using Limits = std::numeric_limits<std::int64_t>;
  if (bin > Limits::max() / width) return Limits::max();
  if (bin < Limits::min() / width) return Limits::min();
  return bin * width + offset;
}

std::string seat_suffix(std::size_t seat) {
  return "." + std::to_string(seat);
}

std::string pooled_name(std::string name, std::size_t seats) {
  for (std::size_t seat = 0; seats > 1 && seat < seats; ++seat) {
    const std::string suffix = seat_suffix(seat);
    if (name.ends_with(suffix)) return name.substr(0, name.size() - suffix.size());
  }
  return name;
}

bool has_won(const Result& result, std::size_t seat, const Scoring& scoring) {
  if (!scoring.target) return std::ranges::count(result.winners, static_cast<Seat>(seat)) > 0;
  const std::string own = scoring.stat + seat_suffix(seat);
  return std::ranges::any_of(result.stats, [&](const Values::Entry& stat) {
    const auto* score = std::get_if<std::int64_t>(&stat.second.variant());
    const bool counts = stat.first.view() == own || stat.first.view() == scoring.stat;
    return counts && score && *score >= *scoring.target;
  });
}

}  // namespace

void Distribution::add(std::int64_t value) {
  ++counts_[value];
  ++total_;
}

std::int64_t Distribution::percentile(int percent) const {
  std::int64_t seen = 0;
  for (const auto& [value, count] : counts_) {
    seen += count;
    if (seen * 100 >= total_ * percent) return value;
  }
  return counts_.rbegin()->first;
}

double Distribution::mean() const {
  double sum = 0;
  for (const auto& [value, count] : counts_) {
    sum += static_cast<double>(value) * static_cast<double>(count);
  }
  return sum / static_cast<double>(total_);
}

std::vector<Distribution::Bin> Distribution::histogram() const {
  const std::int64_t width = round_width(distance(percentile(0), percentile(100)));
  const std::int64_t first = floor_divide(percentile(0), width);
  std::vector<Bin> bins;
  for (const auto& [value, count] : counts_) {
    const std::int64_t index = floor_divide(value, width) - first;
    while (std::ssize(bins) <= index) {
      const std::int64_t bin = first + std::ssize(bins);
      const std::int64_t from = edge(bin, width, 0);
      bins.push_back({from, width == 1 ? from : edge(bin + 1, width, -1)});
    }
    bins.back().count += count;
  }
  return bins;
}

void Tally::add(const Result& result, Tick ticks) {
  ++sessions;
  ++reasons[result.reason.str()];
  length.add(ticks);

  bool won = false;
  for (std::size_t seat = 0; seat < seat_wins.size(); ++seat) {
    if (!has_won(result, seat, scoring)) continue;
    ++seat_wins[seat];
    won = true;
  }
  if (won) ++wins;

  for (const auto& [name, value] : result.stats) {
    const auto* number = std::get_if<std::int64_t>(&value.variant());
    const bool is_the_cores = name == "turn" && seat_wins.size() > 1;
    if (number && !is_the_cores) stats[pooled_name(name.str(), seat_wins.size())].add(*number);
  }
}

}  // namespace gridstep::tools
