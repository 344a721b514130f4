#include "server/cli/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace gridstep::cli {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar() : visible_(::isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (visible_) std::cerr << clear_line;
}

void ProgressBar::show(double done, std::int64_t sessions) {
  constexpr int width = 30;
  const auto now = std::chrono::steady_clock::now();
  if (!visible_ || now < next_drawing_) return;
  next_drawing_ = now + std::chrono::milliseconds(100);
  done = std::min(done, 1.0);
  std::cerr << fmt::format("{}[{:-<{}}] {:3.0f}%  {} sessions", clear_line,
                           std::string(static_cast<std::size_t>(done * width), '#'), width,
                           100 * done, sessions);
}

}  // namespace gridstep::cli
