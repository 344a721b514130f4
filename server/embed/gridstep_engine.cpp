// Only these functions are seen from outside the library.
#ifdef _WIN32
#define GRIDSTEP_API __declspec(dllexport)
#else
#define GRIDSTEP_API __attribute__((used, visibility("default")))
#endif

#include "server/embed/gridstep_engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <random>
#include <sstream>

#include "proto/recording/comparison.hpp"
#include "proto/recording/viewer_data.hpp"
#include "server/embed/device_games.hpp"
#include "server/embed/device_host.hpp"
#include "server/replay/recording_export.hpp"
#include "server/scripts/script_files.hpp"
#include "server/system/system_time.hpp"

namespace {

using namespace gridstep;
using proto::ErrorCode;

class DeviceEntropy final : public server::Entropy {
 public:
  std::string secret() override {
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", device_(), device_(), device_(), device_());
  }

 private:
  std::random_device device_;
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): these are the names of C.
struct gridstep_engine {
  /// No exception may reach C.
  template <class Work>
  bool attempt(Work work) noexcept {
    try {
      work();
      return true;
    } catch (const proto::Refusal& refusal) {
      error = proto::error_text(refusal);
    } catch (const std::exception& failure) {
      error = proto::error_text({ErrorCode::bad_message, failure.what()});
    }
    return false;
  }
  template <class Write>
  const char* give(Write write) noexcept {
    return attempt([&] { answer = write(); }) ? answer.c_str() : nullptr;
  }

  server::SystemTime time;
  DeviceEntropy entropy;
  server::DeviceGames games;
  std::string answer;
  std::string error;
};

struct gridstep_host {
  gridstep_engine& engine;
  server::DeviceHost host;
  /// Once it has failed, it only says so.
  std::string failure;
};
// NOLINTEND(readability-identifier-naming)

gridstep_engine* gridstep_engine_new() try {
  return new gridstep_engine;
} catch (const std::exception&) {
  return nullptr;
}

void gridstep_engine_free(gridstep_engine* engine) {
  delete engine;
}

const char* gridstep_error(gridstep_engine* engine) {
  return engine->error.c_str();
}

const char* gridstep_games(gridstep_engine* engine) {
  return engine->give([&] { return proto::describe_games(engine->games.catalog()); });
}

const char* gridstep_add_game(gridstep_engine* engine, const char* script, int is_offered) {
  return engine->give(
      [&] { return proto::describe_game(engine->games.add(script, is_offered != 0)); });
}

const char* gridstep_script(gridstep_engine* engine, const char* digest) {
  return engine->give([&] {
    const GameType* const game = engine->games.catalog().with_script(digest);
    if (!game)
      throw proto::Refusal(ErrorCode::unknown_game, "there is no script " + proto::excerpt(digest));
    return server::folder_text(*game);
  });
}

const char* gridstep_recording(gridstep_engine* engine, const char* log, int with_frames) {
  return engine->give([&] {
    const server::DeviceLog stored(log);
    server::LogReader reader(stored.open(true));
    server::RecordingExport recording(reader, engine->games.catalog(),
                                      with_frames != 0 ? proto::Form::full : proto::Form::lean);
    std::string text;
    while (!recording.write(Budget())) text += recording.take_piece();
    return text + recording.take_piece();
  });
}

const char* gridstep_view(gridstep_engine* engine, const char* recording) {
  // The file is its user's own, so only memory sets a limit.
  constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
  const proto::UploadLimits limits{server::Limits().viewer_bytes, any, any, any};
  return engine->give(
      [&] { return *proto::ViewerData(recording, engine->games.catalog(), limits).run(); });
}

const char* gridstep_verify(gridstep_engine* engine, const char* recording) {
  return engine->give([&]() -> std::string {
    std::istringstream in(recording);
    const proto::Verification found = proto::verify(in, engine->games.catalog());
    if (!found.difference) return found.cut ? "it has no end line" : "";
    return fmt::format("tick {}: {}\n{}", found.difference->tick, found.difference->what,
                       proto::explain(*found.difference));
  });
}

gridstep_host* gridstep_host_new(gridstep_engine* engine, const char* log) {
  gridstep_host* host = nullptr;
  engine->attempt([&] {
    host =
        new gridstep_host{*engine, {engine->games.catalog(), engine->time, engine->entropy, log}};
  });
  return host;
}

void gridstep_host_free(gridstep_host* host) {
  delete host;
}

void gridstep_host_send(gridstep_host* host, const char* message) {
  host->engine.attempt([&] { host->host.receive(message); });
}

int gridstep_host_run(gridstep_host* host) {
  std::optional<server::Duration> rest;
  if (host->failure.empty() && !host->engine.attempt([&] { rest = host->host.run(); }))
    host->failure = host->engine.error;
  if (!rest) return -1;
  const std::chrono::milliseconds longest = std::chrono::hours(1);
  return static_cast<int>(
      std::min(std::chrono::ceil<std::chrono::milliseconds>(*rest), longest).count());
}

const char* gridstep_host_take_log(gridstep_host* host) {
  if (host->failure.empty()) return host->engine.give([&] { return host->host.take_log(); });
  host->engine.error = host->failure;
  return nullptr;
}

const char* gridstep_host_take_messages(gridstep_host* host) {
  return host->engine.give([&] { return host->host.take_messages(); });
}
