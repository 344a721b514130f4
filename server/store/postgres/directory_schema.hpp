#pragma once

// The directory comes in two steps, because running nodes can't wait while a large store is filed.
// It is kept by triggers, so that it also has the sessions of nodes that know nothing of it.
namespace gridstep::server::postgres {

// Every commit begins with its node's row, so locking `nodes` holds all commits back. The weaker
// lock before it stops no commit, and waits for a vacuum to give way.
inline constexpr const char* note_changes = R"(
  SET LOCAL lock_timeout = '20s';
  LOCK gridstep.nodes, gridstep.sessions, gridstep.log IN SHARE UPDATE EXCLUSIVE MODE;
  SET LOCAL lock_timeout = '1s';
  LOCK gridstep.nodes IN EXCLUSIVE MODE;

  CREATE TABLE gridstep.unfiled (session bigint NOT NULL);
  CREATE FUNCTION gridstep.on_session() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN INSERT INTO gridstep.unfiled VALUES (coalesce(NEW.key, OLD.key)); RETURN NULL; END $$;
  CREATE FUNCTION gridstep.on_entry() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN INSERT INTO gridstep.unfiled VALUES (NEW.session); RETURN NULL; END $$;

  CREATE TRIGGER file AFTER INSERT OR DELETE ON gridstep.sessions
    FOR EACH ROW EXECUTE FUNCTION gridstep.on_session();
  CREATE TRIGGER file AFTER INSERT ON gridstep.log
    FOR EACH ROW WHEN (NEW.kind NOT IN (2, 3, 4, 6, 9)) EXECUTE FUNCTION gridstep.on_entry();
  -- The planner's samples would keep players' names.
  ALTER TABLE gridstep.log ALTER text SET STATISTICS 0;
)";

// A seat's `player` is a key: null if it had none, and empty once that is erased. A session's
// `header` is copied here when its log is deleted. A result has no `place` until it is first read.
inline constexpr const char* file_sessions = R"(
  SET LOCAL work_mem = '128MB'; SET LOCAL maintenance_work_mem = '256MB';

  CREATE FUNCTION gridstep.player_key(name bytea) RETURNS text LANGUAGE sql IMMUTABLE
    AS $$ SELECT encode(substr(sha256(name), 1, 16), 'hex') $$;
  CREATE FUNCTION gridstep.number_in(header bytea, member bytea) RETURNS bigint
  LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(substring(encode(substr(header, position(member IN header) + length(member), 10),
                                     'escape') FROM '^[0-9]+'), '0')::bigint $$;
  CREATE VIEW gridstep.new_directory AS
    SELECT key, id, game, gridstep.number_in(header, ',"rules":') AS rules,
           gridstep.number_in(header, ',"seats":') AS seats, created, lockstep, secret_seed
    FROM gridstep.sessions;

  CREATE TABLE gridstep.directory (
    key bigint NOT NULL, id text COLLATE "C" NOT NULL, game text COLLATE "C" NOT NULL,
    rules bigint NOT NULL, seats bigint NOT NULL, created bigint NOT NULL,
    lockstep boolean NOT NULL, secret_seed boolean NOT NULL, state bigint NOT NULL DEFAULT 0,
    needs bigint NOT NULL DEFAULT 0, vacant_since bigint, deadline bigint,
    contest text COLLATE "C", cost bigint, scored bigint, header bytea, origin bytea);
  CREATE TABLE gridstep.seats (
    session bigint NOT NULL, seat smallint NOT NULL, role smallint NOT NULL,
    player text COLLATE "C", name bytea, logged_at bigint);
  ALTER TABLE gridstep.seats ALTER name SET STATISTICS 0;
  CREATE VIEW gridstep.seating AS SELECT * FROM gridstep.seats;
  CREATE TABLE gridstep.results (
    session bigint NOT NULL, place bigint, ended bigint NOT NULL, tick bigint NOT NULL,
    hash bigint, result bytea NOT NULL, arrived timestamptz DEFAULT clock_timestamp());
  CREATE TABLE gridstep.feed (store text NOT NULL, last bigint NOT NULL);
  CREATE TABLE gridstep.names (name text COLLATE "C" PRIMARY KEY, session text COLLATE "C" NOT NULL);
  CREATE TABLE gridstep.contests (
    name text COLLATE "C" PRIMARY KEY, terms bytea NOT NULL, seed text NOT NULL,
    entrants bigint NOT NULL DEFAULT 0, erasures bigint NOT NULL DEFAULT 0);
  CREATE TABLE gridstep.entrants (
    player text COLLATE "C", contest text COLLATE "C", cost bigint, scored bigint, session bigint,
    PRIMARY KEY (player, contest));
  CREATE TABLE gridstep.scripts (digest text COLLATE "C" PRIMARY KEY, files bytea NOT NULL);
  CREATE TABLE gridstep.levels (node bigint PRIMARY KEY, level bigint NOT NULL);
  CREATE TABLE gridstep.lead (node bigint NOT NULL);
  INSERT INTO gridstep.lead VALUES (0);

  CREATE UNLOGGED TABLE gridstep.noted AS SELECT * FROM gridstep.log WHERE kind IN (1, 7, 8);
  ANALYZE gridstep.noted;
  INSERT INTO gridstep.seats
    SELECT s.session, s.seat, role, gridstep.player_key(text), text, named
    FROM (SELECT session, seat, max((kind = 1)::int) AS role,
                 max(position) FILTER (WHERE kind = 8) AS named
          FROM gridstep.noted WHERE kind <> 7 GROUP BY session, seat) s
      LEFT JOIN gridstep.noted ON position = named AND kind = 8;
  INSERT INTO gridstep.results
    SELECT session, position, used, tick, number, text, NULL
    FROM (SELECT DISTINCT ON (session) * FROM gridstep.noted WHERE kind = 7
          ORDER BY session, position) ends JOIN gridstep.sessions ON key = session;
  INSERT INTO gridstep.feed
    SELECT substr(md5(random()::text), 1, 8), coalesce(max(place), 0) FROM gridstep.results;
  ANALYZE gridstep.seats, gridstep.results;
  INSERT INTO gridstep.directory
    SELECT d.*, CASE WHEN r.session IS NOT NULL THEN 2 WHEN taken >= seats THEN 1 ELSE 0 END
    FROM gridstep.new_directory d LEFT JOIN gridstep.results r ON r.session = key
      LEFT JOIN (SELECT session, sum(role) AS taken FROM gridstep.seats GROUP BY session) s
        ON s.session = key;
  DROP TABLE gridstep.noted;

  ALTER TABLE gridstep.directory ADD PRIMARY KEY (key);
  ALTER TABLE gridstep.seats ADD PRIMARY KEY (session, seat);
  ALTER TABLE gridstep.results ADD PRIMARY KEY (session);
  CREATE INDEX ON gridstep.directory (state, key);
  CREATE INDEX ON gridstep.directory (game, key);
  CREATE INDEX ON gridstep.directory (id) WHERE header IS NOT NULL;
  CREATE INDEX ON gridstep.directory (vacant_since) WHERE vacant_since IS NOT NULL;
  CREATE INDEX ON gridstep.directory (deadline) WHERE deadline IS NOT NULL;
  CREATE INDEX ON gridstep.seats (player, session) WHERE player IS NOT NULL;
  CREATE UNIQUE INDEX ON gridstep.results (place) WHERE place IS NOT NULL;
  CREATE INDEX ON gridstep.results (arrived) WHERE place IS NULL;
  CREATE INDEX ON gridstep.entrants (contest, cost, scored, session) WHERE cost IS NOT NULL;
  ANALYZE gridstep.directory;

  CREATE FUNCTION gridstep.file_end(wanted bigint, last_tick bigint, last_hash bigint, outcome bytea)
  RETURNS void LANGUAGE plpgsql AS $$
  BEGIN
    UPDATE gridstep.directory SET state = 2, vacant_since = NULL, deadline = NULL
      WHERE key = wanted AND state <> 2;
    IF NOT FOUND THEN RETURN; END IF;
    INSERT INTO gridstep.results VALUES (
      wanted, NULL, floor(extract(epoch FROM clock_timestamp())), last_tick, last_hash, outcome);
  END $$;

  CREATE FUNCTION gridstep.file_entry(e gridstep.log) RETURNS void LANGUAGE plpgsql AS $$
  BEGIN
    IF e.kind IN (1, 8, 11, 12) THEN
      PERFORM FROM gridstep.directory WHERE key = e.session FOR KEY SHARE;
      IF NOT FOUND THEN  -- Another node has just erased it.
        DELETE FROM gridstep.log WHERE session = e.session;
        RETURN;
      END IF;
    END IF;
    CASE e.kind
    WHEN 1, 11, 12 THEN
      INSERT INTO gridstep.seats AS s
        VALUES (e.session, e.seat, CASE e.kind WHEN 1 THEN 1 WHEN 12 THEN 2 ELSE 0 END)
        ON CONFLICT (session, seat) DO UPDATE SET role = excluded.role WHERE s.role < excluded.role;
      UPDATE gridstep.directory SET state = 1 WHERE key = e.session AND state < 1
        AND seats <= (SELECT count(*) FROM gridstep.seats WHERE session = e.session AND role > 0);
    WHEN 8 THEN
      INSERT INTO gridstep.seats
        VALUES (e.session, e.seat, 0, gridstep.player_key(e.text), e.text, e.position)
        ON CONFLICT (session, seat) DO UPDATE
          SET player = excluded.player, name = excluded.name, logged_at = excluded.logged_at;
    WHEN 5 THEN UPDATE gridstep.directory SET state = 1 WHERE key = e.session AND state < 1;
    WHEN 10 THEN
      UPDATE gridstep.directory SET needs = e.number WHERE key = e.session AND needs < e.number;
    WHEN 13 THEN
      UPDATE gridstep.directory SET deadline = nullif(e.number, 0) WHERE key = e.session AND state <> 2;
    WHEN 15 THEN
      UPDATE gridstep.directory SET cost = e.number, scored = e.tick WHERE key = e.session;
      UPDATE gridstep.entrants SET cost = e.number, scored = e.tick, session = e.session
        WHERE player = (SELECT player FROM gridstep.seats WHERE session = e.session)
          AND contest = (SELECT contest FROM gridstep.directory WHERE key = e.session)
          AND (cost IS NULL OR cost > e.number);
    WHEN 19 THEN UPDATE gridstep.directory SET origin = e.text WHERE key = e.session;
    WHEN 7, 16 THEN PERFORM gridstep.file_end(e.session, e.tick, e.number, e.text);
    WHEN 17 THEN PERFORM gridstep.file_end(e.session, e.tick, NULL, e.text);
    ELSE NULL;
    END CASE;
  END $$;

  CREATE OR REPLACE FUNCTION gridstep.on_entry() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN PERFORM gridstep.file_entry(NEW); RETURN NULL; END $$;

  CREATE OR REPLACE FUNCTION gridstep.on_session() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    IF TG_OP = 'INSERT' THEN
      INSERT INTO gridstep.directory SELECT * FROM gridstep.new_directory WHERE key = NEW.key;
    ELSE
      PERFORM gridstep.file_end(OLD.key, 0, NULL, '{"reason":"abandoned","stats":{}}');
      UPDATE gridstep.directory SET header = OLD.header WHERE key = OLD.key;
    END IF;
    RETURN NULL;
  END $$;

  -- Sequences don't follow the order of commits. So results are numbered once they can be seen,
  -- by one reader at a time.
  CREATE FUNCTION gridstep.place_results() RETURNS void LANGUAGE plpgsql AS $$
  DECLARE
    counter bigint;
    unplaced bigint;
  BEGIN
    IF NOT EXISTS (SELECT FROM gridstep.results WHERE place IS NULL) THEN RETURN; END IF;
    SELECT last INTO counter FROM gridstep.feed FOR UPDATE;
    FOR unplaced IN SELECT session FROM gridstep.results WHERE place IS NULL
                    ORDER BY arrived LIMIT 2000 FOR UPDATE SKIP LOCKED LOOP
      counter := counter + 1;
      UPDATE gridstep.results SET place = counter WHERE session = unplaced;
    END LOOP;
    UPDATE gridstep.feed SET last = counter;
  END $$;

  -- Gives the node if it keeps its lease, and otherwise revokes it.
  CREATE FUNCTION gridstep.unless_lapsed(other bigint, me bigint, lease_ms bigint)
  RETURNS SETOF gridstep.nodes LANGUAGE plpgsql AS $$
  BEGIN
    -- If the other is committing, this waits for it and then judges the renewed row.
    UPDATE gridstep.nodes n SET revoked = true
      WHERE id = other AND NOT revoked AND gridstep.has_lapsed(n, me, lease_ms);
    RETURN QUERY SELECT * FROM gridstep.nodes WHERE id = other AND NOT revoked;
  END $$;

  -- A node that lacks a feature of the session is sent to one that has it, as if to its owner.
  CREATE OR REPLACE FUNCTION gridstep.claim(wanted text, me bigint, lease_ms bigint)
  RETURNS SETOF gridstep.nodes LANGUAGE plpgsql AS $$
  DECLARE
    my_level bigint := coalesce((SELECT level FROM gridstep.levels WHERE node = me), 0);
    holder bigint;
    its_key bigint;
    needed bigint;
  BEGIN
    IF NOT EXISTS (SELECT FROM gridstep.nodes WHERE id = me AND NOT revoked) THEN
      RAISE 'this node has no lease';
    END IF;
    LOOP
      SELECT owner, key INTO holder, its_key FROM gridstep.sessions WHERE id = wanted COLLATE "C";
      IF NOT FOUND OR holder = me THEN RETURN; END IF;
      RETURN QUERY SELECT * FROM gridstep.unless_lapsed(holder, me, lease_ms);
      IF FOUND THEN RETURN; END IF;

      SELECT needs INTO needed FROM gridstep.directory WHERE key = its_key;
      IF needed > my_level THEN
        RETURN QUERY SELECT n.* FROM gridstep.nodes n JOIN gridstep.levels ON node = n.id
          WHERE level >= needed AND NOT gridstep.has_lapsed(n, me, lease_ms)
          ORDER BY renewed DESC LIMIT 1;
        IF FOUND THEN RETURN; END IF;
        RAISE 'the session needs a newer gridstep, and no node runs one';
      END IF;

      -- Finds nothing if a third node was quicker.
      UPDATE gridstep.sessions SET owner = me WHERE key = its_key AND owner = holder;
      CONTINUE WHEN NOT FOUND;
      IF my_level = 0 THEN  -- It won't tell who is connected.
        UPDATE gridstep.directory SET vacant_since = NULL WHERE key = its_key;
      END IF;
      RETURN;
    END LOOP;
  END $$;

  CREATE FUNCTION gridstep.claim_lead(me bigint, lease_ms bigint)
  RETURNS SETOF gridstep.nodes LANGUAGE plpgsql AS $$
  DECLARE
    holder bigint;
  BEGIN
    IF NOT EXISTS (SELECT FROM gridstep.nodes WHERE id = me AND NOT revoked) THEN
      RAISE 'this node has no lease';
    END IF;
    LOOP
      SELECT node INTO holder FROM gridstep.lead;
      IF holder = me THEN RETURN; END IF;
      RETURN QUERY SELECT * FROM gridstep.unless_lapsed(holder, me, lease_ms);
      IF FOUND THEN RETURN; END IF;
      UPDATE gridstep.lead SET node = me WHERE node = holder;
    END LOOP;
  END $$;

  CREATE FUNCTION gridstep.found_session(me bigint, n jsonb) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE
    its_names text[] := ARRAY(SELECT jsonb_array_elements_text(n -> 'names'));
    its_key bigint;
  BEGIN
    IF EXISTS (SELECT FROM gridstep.names WHERE name = ANY(its_names)) THEN RETURN; END IF;
    IF n ? 'contest' AND NOT EXISTS (
      SELECT FROM gridstep.contests WHERE name = n ->> 'contest' AND seed = n ->> 'seed')
    THEN RETURN; END IF;

    INSERT INTO gridstep.names SELECT unnest(its_names), n ->> 'session' ON CONFLICT DO NOTHING;
    INSERT INTO gridstep.sessions (id, owner, created, used, game, lockstep, secret_seed, header)
      VALUES (n ->> 'session', CASE WHEN (n -> 'kept')::boolean THEN me ELSE 0 END,
              (n -> 'created')::bigint, (n -> 'used')::bigint, n ->> 'game',
              (n -> 'lockstep')::boolean, (n -> 'secret_seed')::boolean,
              decode(n ->> 'header', 'hex'))
      RETURNING key INTO its_key;
    INSERT INTO gridstep.log (session, node, kind, tick, seat, number, text)
      SELECT its_key, me, (e -> 0)::smallint, (e -> 1)::bigint, (e -> 2)::smallint,
             (e -> 3)::bigint, decode(e ->> 4, 'hex')
      FROM jsonb_array_elements(n -> 'entries') WITH ORDINALITY AS entries (e, place) ORDER BY place;

    IF NOT (n -> 'kept')::boolean THEN
      UPDATE gridstep.directory SET vacant_since = created WHERE key = its_key AND state <> 2;
    END IF;
    IF NOT n ? 'contest' THEN RETURN; END IF;
    UPDATE gridstep.directory SET contest = n ->> 'contest' WHERE key = its_key;
    INSERT INTO gridstep.entrants
      SELECT player, n ->> 'contest' FROM gridstep.seats WHERE session = its_key
      ON CONFLICT DO NOTHING;
    IF FOUND THEN
      UPDATE gridstep.contests SET entrants = entrants + 1 WHERE name = n ->> 'contest';
    END IF;
  END $$;

  CREATE FUNCTION gridstep.erase_session(wanted text) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE
    its_key bigint := coalesce(
      (SELECT key FROM gridstep.sessions WHERE id = wanted COLLATE "C"),
      (SELECT key FROM gridstep.directory WHERE id = wanted COLLATE "C" AND header IS NOT NULL));
    its_contest text;
  BEGIN
    DELETE FROM gridstep.directory WHERE key = its_key RETURNING contest INTO its_contest;
    DELETE FROM gridstep.results WHERE session = its_key;
    -- The player's next best attempt takes its place.
    UPDATE gridstep.entrants e SET (cost, scored, session) = (
        SELECT d.cost, d.scored, key FROM gridstep.seats s JOIN gridstep.directory d ON key = s.session
        WHERE s.player = e.player AND d.contest = e.contest AND d.cost IS NOT NULL
        ORDER BY d.cost, d.scored LIMIT 1)
      WHERE player = (SELECT player FROM gridstep.seats WHERE session = its_key AND seat = 0)
        AND contest = its_contest COLLATE "C" AND session = its_key;
    UPDATE gridstep.contests SET erasures = erasures + 1 WHERE name = its_contest COLLATE "C";
    DELETE FROM gridstep.seats WHERE session = its_key;
    DELETE FROM gridstep.sessions WHERE key = its_key;
    DELETE FROM gridstep.log WHERE session = its_key;
  END $$;

  CREATE FUNCTION gridstep.forget_player(wanted text) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE
    held record;
  BEGIN
    FOR held IN UPDATE gridstep.seats SET player = '', name = NULL
                WHERE player = wanted COLLATE "C" RETURNING session, logged_at LOOP
      UPDATE gridstep.log SET text = '' WHERE session = held.session AND position = held.logged_at;
    END LOOP;
    FOR held IN DELETE FROM gridstep.entrants WHERE player = wanted COLLATE "C" RETURNING contest LOOP
      UPDATE gridstep.contests SET entrants = entrants - 1, erasures = erasures + 1
        WHERE name = held.contest;
    END LOOP;
  END $$;

  -- Takes the answer of `append`, and adds the writes that that has no place for: unless the call
  -- was a repeat or too late, and so has left the node's row alone.
  CREATE FUNCTION gridstep.add_notes(kept bigint, me bigint, locks bigint[], notes text)
  RETURNS bigint LANGUAGE plpgsql AS $$
  DECLARE
    n jsonb;
  BEGIN
    IF NOT EXISTS (SELECT FROM gridstep.nodes
                   WHERE id = me AND xmin::text::bigint = txid_current() % 4294967296)
    THEN RETURN kept; END IF;
    FOR i IN 1 .. cardinality(locks) LOOP
      PERFORM pg_advisory_xact_lock(hashtext('gridstep.names'), locks[i]::int);
    END LOOP;
    FOR n IN SELECT jsonb_array_elements(notes::jsonb) LOOP
      CASE n ->> 'do'
      WHEN 'found' THEN PERFORM gridstep.found_session(me, n);
      WHEN 'erase' THEN PERFORM gridstep.erase_session(n ->> 'session');
      WHEN 'forget' THEN PERFORM gridstep.forget_player(n ->> 'player');
      WHEN 'attend' THEN
        UPDATE gridstep.directory SET vacant_since =
            CASE WHEN n ? 'since' THEN coalesce(vacant_since, (n -> 'since')::bigint) END
          WHERE key = (SELECT key FROM gridstep.sessions WHERE id = n ->> 'session') AND state <> 2;
      WHEN 'script' THEN
        INSERT INTO gridstep.scripts VALUES (n ->> 'digest', decode(n ->> 'files', 'hex'))
          ON CONFLICT DO NOTHING;
      WHEN 'contest' THEN
        INSERT INTO gridstep.contests AS c VALUES (n ->> 'name', decode(n ->> 'terms', 'hex'), n ->> 'seed')
          ON CONFLICT (name) DO UPDATE SET terms = excluded.terms, seed = excluded.seed
          WHERE c.entrants = 0 AND c.terms <> excluded.terms;
      END CASE;
    END LOOP;
    RETURN kept;
  END $$;

  -- Last, and with commits held back: what running nodes have changed meanwhile is filed anew.
  SET LOCAL lock_timeout = '20s';
  LOCK gridstep.nodes IN SHARE UPDATE EXCLUSIVE MODE;
  SET LOCAL lock_timeout = '1s';
  LOCK gridstep.nodes IN EXCLUSIVE MODE;
  SET LOCAL enable_seqscan = off;
  DO $$
  DECLARE
    changed bigint;
  BEGIN
    FOR changed IN SELECT DISTINCT session FROM gridstep.unfiled ORDER BY session LOOP
      DELETE FROM gridstep.directory WHERE key = changed;
      DELETE FROM gridstep.seats WHERE session = changed;
      DELETE FROM gridstep.results WHERE session = changed;
      INSERT INTO gridstep.directory SELECT * FROM gridstep.new_directory WHERE key = changed;
      PERFORM gridstep.file_entry(e) FROM (
        SELECT log AS e FROM gridstep.log WHERE session = changed AND kind IN (1, 7, 8)
        ORDER BY position) entries;
    END LOOP;
  END $$;
  DROP TABLE gridstep.unfiled;
  -- The owner of sessions that no node has had yet.
  INSERT INTO gridstep.nodes (id, address, secret, revoked) VALUES (0, '', '', true);
)";

}  // namespace gridstep::server::postgres
