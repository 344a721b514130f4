#include "server/replay/stored_sessions.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "proto/wire/frame_text.hpp"
#include "server/replay/recording_export.hpp"
#include "server/services/tokens.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

StoredSession load(Store& store, const std::string& id) {
  if (std::optional<StoredSession> stored = store.load(id)) return std::move(*stored);
  throw Refusal(ErrorCode::unknown_session, "there is no session " + proto::excerpt(id));
}

void try_work(const std::string& id, const Task& work, const Fail& fail) {
  try {
    work();
  } catch (const Refusal& refusal) {
    if (refusal.code == ErrorCode::rules_mismatch)
      spdlog::warn("session {}: {}", id, refusal.what());
    fail(refusal);
  } catch (const std::exception& error) {
    spdlog::error("session {}: can't be read: {}", proto::excerpt(id), error.what());
    fail({ErrorCode::server_full, "the server's store is failing; try again later"});
  }
}

void start_job(const Services& services, Ticket after, const std::string& id, const Task& work,
               const Fail& fail) {
  services.journal.when_committed(after, [&services, id, work, fail] {
    run_or_fail(services, [=] { try_work(id, work, fail); }, fail);
  });
}

void check_size(const Simulation& simulation, int most_cells) {
  const std::size_t cells = simulation.cells();
  if (std::cmp_less_equal(cells, most_cells)) return;
  throw ConfigError(fmt::format(
      "the boards have {} cells, and this server's limit on board size is {}", cells, most_cells));
}

SessionParts new_parts(const std::string& id, proto::Create request, const Limits& limits) {
  Header& header = request.header;
  if (request.secret_seed) header.seed = new_secret();
  header.limits = limits.session;
  SessionParts parts{.info = {.id = id,
                              .created = unix_time(),
                              .game = header.game->about.name.str(),
                              .lockstep = request.clock == proto::Clock::lockstep,
                              .secret_seed = request.secret_seed,
                              .header = proto::header_line(header)},
                     .header = header,
                     .simulation = Simulation(header),
                     .seats = std::vector<SeatRecord>(static_cast<std::size_t>(header.seats)),
                     .turn_timeout = request.turn_timeout,
                     .is_new = true};
  check_size(parts.simulation, limits.board_cells);
  return parts;
}

}  // namespace

void run_or_fail(const Services& services, Task task, const Fail& fail) {
  if (services.workers.try_run(std::move(task))) return;
  fail({ErrorCode::server_full, fmt::format("the server is at its limit of {} waiting jobs",
                                            services.limits.waiting_jobs)});
}

void set_up_session(const Services& services, const std::string& id, proto::Create request,
                    const std::function<void(const Rebuilt&)>& done) {
  auto task = [&services, id, request = std::move(request), done] {
    try {
      done(std::make_shared<SessionParts>(new_parts(id, request, services.limits)));
    } catch (const std::exception& error) {
      done(Refusal(ErrorCode::bad_config, error.what()));
    }
  };
  run_or_fail(services, std::move(task), done);
}

void rebuild_session(const Services& services, const std::string& id,
                     const std::function<void(const Rebuilt&)>& done) {
  const auto work = [&services, id, done] {
    if (const std::optional<Node> owner =
            services.peers ? services.peers->claim(id) : std::nullopt) {
      done(*owner);
      return;
    }
    const StoredSession stored = load(services.store, id);
    done(std::make_shared<SessionParts>(Rebuild(stored, services.catalog).finish()));
  };
  // The session may have left memory only just now, with its last entries still in line.
  start_job(services, services.journal.last_ticket(), id, work, done);
}

void send_missed_frames(const Services& services, CatchUp missed, const CallPtr& call) {
  const Ticket ticket = missed.ticket;
  const std::string id = missed.joined.session;
  const auto work = [&services, id, missed = std::move(missed), call] {
    const StoredSession stored = load(services.store, id);
    Rebuild rebuild(stored, services.catalog);
    rebuild.skip_to(missed.after);
    std::vector messages{share(proto::joined_text(missed.joined, rebuild.simulation().snapshot()))};
    while (const Frame* frame = rebuild.advance(missed.up_to)) {
      messages.push_back(share(proto::frame_text(*frame)));
    }
    call->client()->fill(std::move(messages));
  };
  // The client has its seat by now, so only a new connection can put things right.
  start_job(services, ticket, id, work, [call](const Refusal& refusal) {
    const bool passing = refusal.code == ErrorCode::server_full;
    call->client()->abort(passing ? CloseCode::try_again : CloseCode::internal_error,
                          refusal.what());
  });
}

void download_recording(const Services& services, const std::string& id, proto::Form form,
                        const std::function<void(Download)>& done) {
  const auto work = [&services, form, id, done] {
    const StoredSession stored = load(services.store, id);
    if (stored.info.secret_seed && !logged_end(stored)) {
      throw Refusal(ErrorCode::not_allowed, "the session's seed is secret until it has ended");
    }
    std::string text;
    write_recording(stored, services.catalog, form, [&](std::string_view line) {
      text.append(line).push_back('\n');
      if (text.size() <= services.limits.download_bytes) return;
      throw Refusal(
          ErrorCode::rate_limited,
          fmt::format("the recording is over the limit of {} bytes; ask for the lean form",
                      services.limits.download_bytes));
    });
    done(std::move(text));
  };
  start_job(services, 0, id, work, done);
}

}  // namespace gridstep::server
