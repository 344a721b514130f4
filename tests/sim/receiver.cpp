#include "sim/receiver.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "sim/audit.hpp"
#include "sim/site.hpp"

namespace gridstep::sim {

void Receiver::take(const Machine& from, const server::HttpClient::Request& request,
                    std::function<void(server::HttpClient::Response)> then) {
  EventLoop& loop = site_.loop;
  const std::string body = request.body.value();
  loop.digest(body);
  const proto::Json data = proto::Json::parse(body)["data"];
  require_sealed(site_, data["session"], data);

  server::HttpClient::Response response{.status = 204};
  Duration time = loop.between(1ms, 40ms);
  bool is_accepted = true;
  const bool is_failing = loop.now() < std::max(fails_until, from.cut_off_until);
  switch (is_failing ? loop.between(1, 5) : 0) {
    case 1: response = {.failure = "the connection is refused"}, is_accepted = false; break;
    case 2: response = {.status = 503, .retry_after = 5s}, is_accepted = false; break;
    case 3: response = {.status = 302}, is_accepted = false; break;
    case 4: response = {.failure = "the answer is lost"}, time = request.most_time; break;
    case 5: time = loop.between(1s, request.most_time); break;
    default: break;
  }
  loop.trace("{} posts {:.160}, and will get {}", from.name, body, response.status);
  if (is_accepted) {
    loop.after(loop.between(0s, time), [this, id = request.headers.front(), body,
                                        is_calm = site_.is_calm] { accept(id, body, is_calm); });
  }
  loop.at(loop.now() + time, *from.life(), [then = std::move(then), response] { then(response); });
}

void Receiver::accept(const std::string& id, const std::string& body, bool is_calm) {
  const proto::Json event = proto::Json::parse(body);
  const FeedEntry entry = FeedEntry::of(event["data"]);
  const auto [known, is_new] = came_in_calm_.emplace(id, is_calm);
  if (is_new) {
    accepted[event["type"]].push_back(entry);
  } else if (known->second) {
    site_.loop.fail(entry.session, "a webhook is repeated with no fault to cause that");
  }
}

}  // namespace gridstep::sim
