#include "server/store/postgres/batch.hpp"

#include <fmt/format.h>

#include <boost/algorithm/hex.hpp>

#include "server/access/tokens.hpp"

namespace gridstep::server::postgres {

Batch::Batch(std::int64_t node, std::span<const Write> writes) : node_(node) {
  for (const Write& any : writes) std::visit([this](const auto& one) { this->add(one); }, any);
}

void Batch::append_to(std::vector<Parameter>& parameters) const {
  Array runs(Type::text);
  Array run_ticks(Type::bigint);
  for (const auto& [run, tick] : marks_) {
    runs.add(run);
    run_ticks.add(tick);
  }
  parameters.insert(parameters.end(), {ids_, kinds_, ticks_, seats_, numbers_, texts_, runs,
                                       run_ticks, erases_ ? 1 : 0, script()});
}

std::string Batch::script() const try {
  if (calls_.empty()) return "";
  return nlohmann::json{{"locks", locks_}, {"statements", statements_}, {"calls", calls_}}.dump();
} catch (const nlohmann::json::type_error&) {
  throw RejectedWrite("PostgreSQL: a name is not UTF-8");
}

void Batch::write(std::string_view sql, const Arguments& arguments) {
  std::vector<std::string_view> types;
  nlohmann::json values = nlohmann::json::array();
  for (const Argument& argument : arguments) {
    if (const auto* number = std::get_if<std::optional<std::int64_t>>(&argument)) {
      types.emplace_back("bigint");
      values.push_back(*number ? nlohmann::json(**number) : nlohmann::json());
    } else if (const auto* bytes = std::get_if<Bytes>(&argument)) {
      types.emplace_back("bytea");
      values.push_back("\\x" + boost::algorithm::hex(std::string(bytes->bytes)));
    } else {
      types.emplace_back("text");
      values.push_back(std::get<std::string_view>(argument));
    }
  }
  std::string statement = fmt::format("({}) AS {}", fmt::join(types, ", "), sql);
  const std::string name = fmt::format("write_{:x}", std::hash<std::string>()(statement));
  statements_.try_emplace(name, std::move(statement));
  calls_.push_back(nlohmann::json::array({name, std::move(values)}));
}

void Batch::add(const std::shared_ptr<Creation>& creation) {
  const SessionInfo& info = creation->info;
  locks_.insert(creation->names.begin(), creation->names.end());
  if (creation->contest) locks_.insert(creation->contest->name);

  auto [admission, arguments] = projection::admission_of(*creation);
  const auto next = [&all = arguments](Argument value) {
    all.push_back(value);
    return fmt::format("${}", all.size());
  };
  const std::array values{next(info.id),
                          next(creation->is_kept ? node_ : 0),
                          next(info.created),
                          next(projection::first_use_of(*creation)),
                          next(info.game),
                          next(info.lockstep) + " <> 0",
                          next(info.secret_seed) + " <> 0",
                          next(Bytes{info.header})};
  write(fmt::format(
            R"(INSERT INTO sessions (id, owner, created, used, game, lockstep, secret_seed, header)
                       SELECT {} WHERE {})",
            fmt::join(values, ", "), admission),
        arguments);
  projection::apply(*this, *creation);
  for (const Entry& entry : creation->entries) add_to_log(info.id, entry);
}

void Batch::add(const Append& append) {
  projection::apply(*this, append);
  add_to_log(append.session, append.entry);
}

void Batch::add_to_log(const std::string& session, const Entry& entry) {
  ids_.add(session);
  kinds_.add(static_cast<std::int64_t>(entry.kind));
  ticks_.add(entry.tick);
  seats_.add(entry.seat);
  numbers_.add(entry.number);
  texts_.add(projection::logged_text(entry));
  if (entry.kind != Entry::Kind::player) return;
  write(R"(UPDATE seats SET name = $3
           WHERE session = (SELECT key FROM sessions WHERE id = $1) AND seat = $2)",
        {session, entry.seat, Bytes{entry.text}});
}

void Batch::add(const Touch& touch) {
  write("UPDATE sessions SET used = $2 WHERE id = $1 AND owner = $3",
        {touch.session, touch.time, node_});
}

// A session that is locked is being claimed or deleted by another node.
void Batch::add(const Expire& expire) {
  constexpr std::string_view is_garbage = "EXISTS (SELECT FROM garbage WHERE session = key)";
  write(R"(INSERT INTO garbage SELECT key FROM sessions s
           WHERE id = $1 AND used < $2
             AND (owner = $3 OR (SELECT revoked FROM nodes WHERE id = s.owner))
           FOR UPDATE SKIP LOCKED)",
        {expire.session, expire.time, node_});
  projection::apply(*this, expire, is_garbage);
  write(fmt::format("DELETE FROM sessions WHERE id = $1 AND {}", is_garbage), {expire.session});
}

void Batch::add(const Erase& erase) {
  erases_ = true;
  write(fmt::format("DELETE FROM tag_texts WHERE session = {}", projection::key_of_id),
        {erase.session});
  projection::apply(*this, erase);
  write(R"(WITH gone AS (DELETE FROM sessions WHERE id = $1 RETURNING key)
           INSERT INTO garbage SELECT key FROM gone)",
        {erase.session});
}

// Earlier releases also had names in the log, and `logged_at` says where.
void Batch::add(const Forget& forget) {
  erases_ = true;
  write(R"(WITH held AS (UPDATE seats SET name = NULL WHERE player = $1 AND session >= $2
                         RETURNING session, logged_at)
           UPDATE log SET text = '' FROM held
           WHERE log.session = held.session AND position = logged_at)",
        {player_key(forget.player), forget.from_key});
  write(R"(DELETE FROM tag_texts
           WHERE session IN (SELECT session FROM seats WHERE player = $1 AND session >= $2))",
        {player_key(forget.player), forget.from_key});
  projection::apply(*this, forget);
}

void Batch::add(const Purge& /*purge*/) {
  constexpr std::int64_t entries = 512;
  write("SELECT purge($1)", {entries});
}

void Batch::add(const SetContest& contest) {
  locks_.insert(contest.name);
  projection::apply(*this, contest);
}

void Batch::add(const CloseContest& contest) {
  locks_.insert(contest.name);
  projection::apply(*this, contest);
}

void Batch::add(const KeepScript& script) {
  locks_.insert(script.digest);
  projection::apply(*this, script);
}

void Batch::add(const KeepLevels& levels) {
  locks_.insert("levels");
  projection::apply(*this, levels);
}

void Batch::add(const KeepAsset& asset) {
  locks_.insert("assets");
  projection::apply(*this, asset);
}

void Batch::add(const MoveWebhook& move) {
  locks_.insert("webhooks");
  projection::apply(*this, move);
}

}  // namespace gridstep::server::postgres
