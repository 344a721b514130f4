// The hash covers these names, and recordings hold them: none may change.
#include "gridstep/frame.hpp"
#include "gridstep/simulation.hpp"

namespace gridstep {

std::string_view name_of(EventKind kind) {
  switch (kind) {
    case EventKind::create: return "create";
    case EventKind::destroy: return "destroy";
    case EventKind::move: return "move";
    case EventKind::swap: return "swap";
    case EventKind::update: return "update";
    case EventKind::cue: return "cue";
  }
  return {};
}

std::string_view name_of(Status status) {
  switch (status) {
    case Status::held: return "held";
    case Status::applied: return "applied";
    case Status::rejected: return "rejected";
  }
  return {};
}

std::string_view name_of(CommandKind kind) {
  switch (kind) {
    case CommandKind::input: return "input";
    case CommandKind::cancel: return "cancel";
    case CommandKind::resign: return "resign";
    case CommandKind::disconnect: return "disconnect";
    case CommandKind::timeout: return "timeout";
    case CommandKind::stop: return "stop";
    case CommandKind::abandon: return "abandon";
    case CommandKind::abort: return "abort";
  }
  return {};
}

}  // namespace gridstep
