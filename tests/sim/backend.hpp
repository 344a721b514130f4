#pragma once

#include <deque>
#include <string>

#include "server/ports/flow.hpp"
#include "sim/player.hpp"

namespace gridstep::sim {

/// A studio's backend, on the real routes. It follows the feeds, makes duels, sends gifts, holds
/// contests, and ends and erases things. It repeats each request until that is answered.
class Backend final : private server::Executor {
 public:
  Backend(Site& site, std::deque<Player>& players);

  /// It has nothing under way but following the feed.
  bool is_idle() const { return errands_ == 0; }

 private:
  struct Answer {
    /// 0 if none came.
    unsigned status = 0;
    std::string body;
  };
  class Exchange;

  void post(Task task) override { loop_.after({}, std::move(task)); }
  void at(Instant when, Task task) override { loop_.at(when, loop_.outside(), std::move(task)); }
  bool is_this_thread() const override { return true; }
  auto sleep(Duration time) { return server::sleep_until(*this, loop_.now() + time); }

  static server::HttpRequest request(std::string method, std::string path, std::string query = "",
                                     std::string body = "");
  void send(const server::HttpRequest& request, server::Reply<Answer> reply);
  server::Flow<Answer> insist(server::HttpRequest request);

  server::Flow<> follow_feed(bool with_practice);
  server::Flow<> follow_turns();
  server::Flow<> run_errands();
  server::Flow<> counted(server::Flow<> errand);
  server::Flow<> make_duel();
  server::Flow<> send_gift();
  server::Flow<> resign_seat();
  server::Flow<> hold_contest();
  server::Flow<> end_or_erase_session();
  server::Flow<> download_as_player();
  server::Flow<> upload_as_player();
  server::Flow<> erase_player();

  Site& site_;
  EventLoop& loop_;
  std::deque<Player>& players_;
  int errands_ = 0;
  /// How many unanswered requests name each player.
  std::map<std::string, int> naming_;
  server::Flows flows_;
};

}  // namespace gridstep::sim
