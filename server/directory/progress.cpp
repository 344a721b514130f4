#include "server/directory/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "proto/wire/levels.hpp"
#include "server/access/tokens.hpp"
#include "server/host/contest_rules.hpp"

namespace gridstep::server {

SeatsResult SeatsResult::read(const std::string& result, Seat seat) {
  const proto::Document document(result);
  const proto::Field winners = document.root()["winners"];
  const proto::Field stats = document.root()["stats"];
  SeatsResult found;
  for (std::ptrdiff_t i = 0; i < winners.size(); ++i)
    found.has_won = found.has_won || winners.item(i).integer(0, INT16_MAX) == seat;
  for (const std::string& name : {std::string("score"), "score." + std::to_string(seat)}) {
    if (stats[name].type() == proto::Field::Type::number)
      found.score = std::stoll(stats[name].digits("an integer"));
  }
  return found;
}

LevelProgress::LevelProgress(Store& store, const std::string& player, std::string game)
    : tables_(*store.tables()), player_key_(player_key(player)), game_(std::move(game)) {}

bool LevelProgress::count_more() {
  constexpr int at_a_time = 256;
  int found = 0;
  static const std::string sql = fmt::format(R"(
    SELECT s.session, s.seat, d.id, d.game, d.level, d.device, d.contest,
           CASE WHEN s.role = 1 AND {}
             THEN (SELECT result FROM results WHERE session = s.session) END
    FROM (SELECT session, seat, role FROM seats WHERE player = $1 AND session > $2
          ORDER BY session LIMIT $3) s JOIN directory d ON d.key = s.session
    ORDER BY s.session)",
                                             counts_for_its_level);
  tables_.query(sql, {player_key_, last_key_, at_a_time}, [&](const Tables::Row& row) {
    ++found;
    last_key_ = row.integer(0);
    if (!row.is_null(7) && row.text(3) == game_) count(row);
  });
  return found == at_a_time;
}

void LevelProgress::count(const Tables::Row& row) {
  // An attempt's contest may still be open.
  std::string result = row.is_null(6) ? row.text(7) : without_concealed(row.text(7));
  const auto [has_won, score] = SeatsResult::read(result, static_cast<Seat>(row.integer(1)));
  Level& level = levels_[row.text(4)];
  ++level.plays;
  if (!has_won) return;
  ++level.wins;
  if (!level.best || score > level.best->score)
    level.best = Win{row.text(2), std::move(result), score, row.integer(5) != 0};
}

std::string LevelProgress::text() const {
  std::vector<std::string> ids;
  ids.reserve(levels_.size());
  for (const auto& [id, level] : levels_) ids.push_back(id);
  std::ranges::sort(ids, proto::is_earlier_name);

  proto::OrderedJson rows = proto::OrderedJson::array();
  for (const std::string& id : ids) {
    const auto& [plays, wins, best] = levels_.at(id);
    rows.push_back({{"level", id}, {"plays", plays}, {"wins", wins}, {"best", nullptr}});
    if (!best) continue;
    rows.back()["best"] = {{"session", best->session},
                           {"stats", proto::OrderedJson::parse(best->result)["stats"]},
                           {"device", best->is_from_device}};
  }
  return proto::dump({{"levels", rows}});
}

}  // namespace gridstep::server
