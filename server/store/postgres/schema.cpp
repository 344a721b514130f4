#include "server/store/postgres/schema.hpp"

#include <spdlog/spdlog.h>

#include <array>
#include <thread>

#include "server/ports/shared_store.hpp"
#include "server/store/postgres/commit_schema.hpp"
#include "server/store/postgres/connection.hpp"
#include "server/store/postgres/directory_schema.hpp"

namespace gridstep::server::postgres {
namespace {

constexpr const char* version_1 = R"(
  -- IF NOT EXISTS would need the right to create a schema, even where there is one.
  DO $$ BEGIN IF to_regnamespace('gridstep') IS NULL THEN CREATE SCHEMA gridstep; END IF; END $$;
  CREATE TABLE gridstep.version (number bigint NOT NULL);

  -- A node's lease and its marks. Once it is revoked, the row never changes.
  CREATE TABLE gridstep.nodes (
    id bigint PRIMARY KEY,
    address text NOT NULL,
    secret text NOT NULL,
    revoked boolean NOT NULL DEFAULT false,
    renewed timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- When it came back from its last silence.
    back_since timestamptz NOT NULL DEFAULT '-infinity',
    written bigint NOT NULL DEFAULT 0,
    marks jsonb NOT NULL DEFAULT '{}'
  ) WITH (fillfactor = 20);

  -- What players wrote is kept as bytes, so that no encoding can refuse it.
  CREATE TABLE gridstep.sessions (
    key bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text COLLATE "C" NOT NULL UNIQUE,
    owner bigint NOT NULL,
    created bigint NOT NULL,
    used bigint NOT NULL,
    game text NOT NULL,
    lockstep boolean NOT NULL,
    secret_seed boolean NOT NULL,
    header bytea NOT NULL
  );
  CREATE INDEX ON gridstep.sessions (used);

  CREATE TABLE gridstep.log (
    session bigint NOT NULL,
    position bigint GENERATED ALWAYS AS IDENTITY,
    node bigint NOT NULL,
    tick bigint NOT NULL,
    number bigint NOT NULL,
    kind smallint NOT NULL,
    seat smallint NOT NULL,
    text bytea NOT NULL,
    PRIMARY KEY (session, position)
  );
)";

// The planner's samples would keep players' names.
constexpr const char* version_2 = "ALTER TABLE gridstep.log ALTER text SET STATISTICS 0";

constexpr const char* version_5 = R"(
  ALTER TABLE gridstep.directory ADD COLUMN level bytea, ADD COLUMN device boolean NOT NULL DEFAULT false;
  CREATE TABLE gridstep.offered_levels (digest text COLLATE "C" PRIMARY KEY);
  CREATE TABLE gridstep.assets (file text COLLATE "C" PRIMARY KEY, content bytea NOT NULL);
  CREATE TABLE gridstep.webhooks (feed text COLLATE "C" PRIMARY KEY, position text NOT NULL);
)";

constexpr std::array history{
    Migration{"create the schema gridstep", version_1},
    Migration{"keep players' names out of the planner's samples", version_2},
    Migration{"list every session, player and result in the directory", version_3},
    Migration{"add practice, turns, tags, closed contests and deletion in slices", version_4},
    Migration{"add levels, uploads, assets and webhooks", version_5}};

// The addresses of the nodes that hold a lease, or nothing.
std::string leaseholders(Connection& database) {
  const char* const find = R"(
    SELECT string_agg(address, ', ' ORDER BY address) FROM gridstep.nodes
    WHERE NOT revoked AND renewed > clock_timestamp() - $1::bigint * interval '1 ms')";
  return database.query(find, {lease_time.count()}).text(0, 0);
}

// Each commit begins with its node's row, so the lock holds all of them back, and a node that was
// only paused finds itself revoked.
void shut_out_older_nodes(Connection& database) {
  // The lease of a node that was killed has yet to run out.
  constexpr int looks = 10;
  for (int look = 0; look <= looks && !leaseholders(database).empty(); ++look) {
    std::this_thread::sleep_for(lease_time / looks);
  }
  database.execute("LOCK gridstep.nodes IN EXCLUSIVE MODE");
  if (const std::string nodes = leaseholders(database); !nodes.empty()) {
    throw StoreError("nodes of an older gridstep still run, at " + nodes +
                     "; stop all of them, and then start this one");
  }
  database.execute("UPDATE gridstep.nodes SET revoked = true WHERE NOT revoked");
}

class Schema final : public VersionedSchema {
 public:
  explicit Schema(Connection& database) : database_(database) {}

  std::string name() const override { return "the database"; }
  std::int64_t version() override {
    const char* exists =
        "SELECT FROM pg_tables WHERE schemaname = 'gridstep' AND tablename = 'version'";
    if (database_.query(exists).size() == 0) return 0;
    return database_.query("SELECT number FROM gridstep.version").integer(0, 0);
  }
  void begin() override {
    database_.execute("BEGIN; SELECT pg_advisory_xact_lock(hashtext('gridstep.version'))");
  }
  void apply(const Migration& step, std::int64_t new_version) override {
    // Behind a long transaction, such as a dump, it is better to fail and say so.
    database_.execute("SET LOCAL lock_timeout = '5s'; SET LOCAL enable_seqscan = on");
    if (new_version > 1) shut_out_older_nodes(database_);
    database_.execute(step.sql);
    // A publication refuses an UPDATE until the table has a key.
    database_.execute("TRUNCATE gridstep.version");
    database_.query("INSERT INTO gridstep.version VALUES ($1::bigint)", {new_version});
  }
  void commit() override { database_.execute("COMMIT"); }

 private:
  Connection& database_;
};

// A node whose first commit stalls would exit, and leave a backend waiting each time it is started.
void await_standby(Connection& database) {
  if (database.query("SELECT WHERE current_setting('synchronous_standby_names') <> ''").size() == 0)
    return;
  spdlog::info("waiting for the database's synchronous standby");
  // A write that changes nothing. Nodes that start meanwhile wait for the lock instead.
  database.execute(R"(
    SELECT pg_advisory_xact_lock(hashtext('gridstep.standby'));
    SELECT pg_logical_emit_message(true, 'gridstep', ''))");
}

}  // namespace

Migrations migrations() {
  return history;
}

void prepare_schema(const std::string& url, Migrations steps) {
  Connection database(url, Purpose::migrating);
  // A node that is stopped while it waits for another leaves no backend.
  database.execute(
      "SELECT set_config(name, '1s', false) FROM pg_settings WHERE name = "
      "'client_connection_check_interval'");
  Schema schema(database);
  migrate(schema, steps);
  await_standby(database);
}

void check_schema(const std::string& url, Migrations steps) {
  Connection database(url, Purpose::reading);
  Schema schema(database);
  if (known_version(schema, steps) == 0) throw StoreError("no server has used the database yet");
}

}  // namespace gridstep::server::postgres
