#pragma once

#include "server/directory/leaderboards.hpp"
#include "server/net/site.hpp"
#include "server/node/node.hpp"

namespace gridstep::server {

/// A request to a route of `Api`, from someone who may use it. Each function that is given one may
/// throw a `Refusal`, which becomes the answer.
struct ApiCall {
  ApiCall(Node& to, Leaderboards& ranks, HttpRequest asked, std::shared_ptr<Exchange> from)
      : node(to), leaderboards(ranks), request(std::move(asked)), exchange(std::move(from)) {}

  const Services& services() const { return node.services(); }
  bool is_backend() const { return !grant.is_from_a_token(); }
  /// Has a worker do it, once that write is committed.
  void work(Task task, WriteId after = 0) const;
  void answer(std::string json, unsigned status = 200) const;
  void refuse(const proto::Refusal& refusal) const;
  /// It must be an object.
  proto::Document body() const;

  Node& node;
  Leaderboards& leaderboards;
  HttpRequest request;
  std::shared_ptr<Exchange> exchange;
  /// The session, player or contest that the path names.
  std::string subject;
  /// Empty for the backend.
  Grant grant;
};

using ApiCallPtr = std::shared_ptr<const ApiCall>;

/// For a flow that answers the call, unless it throws a `Refusal`. It goes on if the client goes.
void start(const ApiCallPtr& call, Flow<> flow);

/// The routes under `/admin/`, `/me/`, `/contests/` and `/rooms/`: which there are, and who may use
/// them.
class Api {
 public:
  /// Without a key there is no `/admin/`.
  Api(Node& node, const std::string& admin_key);

  /// The key is never taken from the query, which ends up in logs.
  bool has_key(const HttpRequest& request) const;
  static bool serves(std::string_view path);
  Admission admit(const HttpRequest& request) const;
  void answer(HttpRequest request, const std::shared_ptr<Exchange>& exchange);

 private:
  Grant grant_of(const HttpRequest& request) const;

  Node& node_;
  std::string key_hash_;
  Leaderboards leaderboards_;
};

}  // namespace gridstep::server
