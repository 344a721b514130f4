#pragma once

#include "server/directory/summary.hpp"

namespace gridstep::server {

/// Finds sessions and their results in a store's tables. It runs no rules. Each call may block, and
/// throws a `StoreError`, or a `Refusal` for a cursor that it didn't give out.
class Directory {
 public:
  struct Filter {
    /// Each is empty for any.
    std::string player;
    std::string game;
    std::optional<SessionStatus> state;
    /// As `NAME:VALUE`.
    std::string tag;
    /// Only those that wait for `player`.
    bool is_their_turn = false;
  };
  /// Is shown each summary of a page, and gives whether the page has room for another.
  using Visit = std::function<bool(const Summary&)>;

  /// One of a player's sessions, as erasure needs to know it.
  struct Played {
    std::int64_t key = 0;
    std::string id;
    bool is_open = false;
    /// Nobody else has or awaits a seat, other than bots and players who have been erased.
    bool is_alone = false;
  };

  /// An entry of the turns feed.
  struct BegunTurn {
    std::string session;
    std::string game;
    Seat seat = 0;
    /// Empty for no known player.
    std::string player;
    /// In milliseconds since 1970.
    std::int64_t deadline = 0;
    std::int64_t began = 0;
    /// Among its session's turns.
    std::int64_t number = 0;

    proto::OrderedJson json() const;
  };

  explicit Directory(Store& store);

  std::optional<Summary> find(const std::string& id);
  /// The same, but it throws a `Refusal` if there is none.
  Summary at(const std::string& id);
  /// Newest first. Gives the cursor of the next page, unless this was the last.
  std::optional<std::string> sessions(const Filter& filter, const std::string& after, int limit,
                                      const Visit& visit);
  /// Every ended session once, in an order that never changes. Gives the cursor to go on from,
  /// which holds with practice sessions and without.
  std::string results(const std::string& after, int limit, bool with_practice, const Visit& visit);
  /// The same for each turn that has begun for a person. It adds to `found`.
  std::string turns(const std::string& after, int limit, std::vector<BegunTurn>& found);
  bool has_turns_before(std::int64_t time);
  /// The cursor after all that the feed `results` or `turns` has now, practice aside.
  std::string end_of(std::string_view list);
  /// How many of those come after the cursor, up to `most`.
  std::int64_t count_after(std::string_view list, const std::string& cursor, int most);

  /// The session that has the first of these names that is in use.
  std::optional<std::string> holder_of(const std::vector<std::string>& names);
  /// Newest first, and all older than the one with the key `before`.
  std::vector<Played> played_by(const std::string& player, std::int64_t before, int most);
  /// The open sessions whose deadline is no later than this, in milliseconds since 1970.
  std::vector<std::string> due_by(std::int64_t time, int most);
  /// Those whose turn times out in this span.
  std::vector<std::string> turns_due(std::int64_t from, std::int64_t to, int most);
  /// Those that no seat has been connected to since then, in seconds.
  std::vector<std::string> vacant_since(std::int64_t time, int most);

 private:
  struct Feed {
    std::string store;
    std::int64_t last = 0;
  };

  Feed feed();
  std::optional<Summary> summary_of(std::int64_t key);
  void add_turn_and_tags(Summary& summary, std::int64_t key);
  /// `list` is the name of a feed, and of its table.
  std::int64_t place_of(const std::string& cursor, std::string_view list, const Feed& feed);
  std::vector<std::string> texts(const std::string& sql,
                                 const std::vector<Tables::Argument>& arguments);

  Tables& tables_;
};

}  // namespace gridstep::server
