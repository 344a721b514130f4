#pragma once

#include <deque>
#include <mutex>
#include <string>

#include "server/http/routes.hpp"

namespace gridstep::server {

/// The server's half of the replay viewer: it runs uploaded recordings. They take one worker
/// between them, so they never hold up a player who waits for a session to be rebuilt.
class Viewer {
 public:
  /// `file` is the recording that `gridstep view` was given, or empty.
  Viewer(const Services& services, std::string file);

  void run(std::string recording, Respond respond);

  bool has_file() const { return !file_.empty(); }
  /// Read anew each time, so that a reload shows the file as it is now.
  HttpResponse file() const;

 private:
  struct Job {
    std::string recording;
    Respond respond;
  };

  void work();
  HttpResponse answer(std::string recording) const;

  const Services& services_;
  std::string file_;
  std::mutex mutex_;
  std::deque<Job> jobs_;
  bool working_ = false;
};

}  // namespace gridstep::server
