#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct evp_pkey_st;

namespace gridstep::server {

/// The keys with which login services sign their tokens, from JWKS files and URLs. Once all of
/// those are added, it is safe to use from any thread.
class PublicKeys {
 public:
  struct Key {
    std::string id;
    /// `RS256` or `ES256`.
    std::string algorithm;
    std::shared_ptr<evp_pkey_st> key;
  };

  struct Url {
    std::string url;
    /// What the log calls it.
    std::string shown;
  };

  /// Throws, naming the file and what is wrong with it, if it has no key that can be used.
  void add_file(const std::string& path);
  /// It has no keys until they are fetched.
  void add_url(Url url);

  /// From one thread. It logs the keys that were skipped, also those of the start. A file that is
  /// no JWKS any more, as when it is half written, keeps its last keys.
  void reload();

  // For whoever fetches. An index is one of `urls()`, and is used by one thread at a time.

  const std::vector<Url>& urls() const { return urls_; }
  /// Gives what is wrong with the text, or nothing. Unless it is a JWKS, the last keys stay.
  std::string take_fetched(std::size_t index, std::string text);
  /// Whatever has come of it.
  void note_attempt(std::size_t index);
  bool awaits_first_attempt() const;
  /// How many tokens have named a key that isn't here.
  std::uint64_t misses() const { return misses_; }

  /// Throws `proto::Invalid` unless one of the keys has made this signature of `text`. With an
  /// empty `key_id`, any may have.
  void verify(std::string_view algorithm, const std::string& key_id, std::string_view text,
              std::string_view signature) const;

 private:
  struct Source {
    std::string name;
    std::optional<std::string> text;
    std::vector<Key> keys;
    /// What is wrong with each key that was skipped, until that has been logged.
    std::vector<std::string> skipped;
    /// It has been logged.
    std::string last_fault;
    bool was_tried = false;
  };

  /// Each gives whether the text has changed.
  bool load(Source& file);
  bool replace(Source& source, std::string text);
  static void log_skipped(Source& source);

  mutable std::mutex mutex_;
  std::vector<Source> files_;
  std::vector<Url> urls_;
  std::vector<Source> fetched_;
  mutable std::atomic<std::uint64_t> misses_ = 0;
};

}  // namespace gridstep::server
