#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "server/net/routes.hpp"

namespace gridstep::server {

/// The server's half of the replay viewer: it runs uploaded recordings. They take one worker
/// between them, so they never hold up a player who waits for a session to be rebuilt.
class Viewer {
 public:
  /// The right to send one recording, held from before its first byte until it is answered.
  using Pass = std::shared_ptr<void>;

  /// `file` is the recording that `gridstep view` was given, or empty.
  Viewer(const Services& services, std::string file);

  /// Null if too many are out.
  Pass admit();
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
  /// Shared with the passes, since a connection may outlive this object.
  std::shared_ptr<std::atomic<std::size_t>> passes_out_;
  std::mutex mutex_;
  std::deque<Job> jobs_;
  bool working_ = false;
};

}  // namespace gridstep::server
