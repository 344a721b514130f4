#pragma once

#include <string>

#include "server/http/api.hpp"
#include "server/http/game_files.hpp"
#include "server/http/origins.hpp"
#include "server/net/addresses.hpp"
#include "server/net/site.hpp"
#include "server/node/node.hpp"

namespace gridstep::server {

/// Decides who is asking, and which route answers.
class Routes final : public Site {
 public:
  struct Options {
    Origins origins;
    Addresses addresses;
    /// The recording that `gridstep view` was given, or empty.
    std::string viewed_file;
    /// Empty for none.
    std::string admin_key;
    /// The folder that is served in place of the page, or empty.
    std::string www;
  };

  Routes(Node& node, Options options) : node_(node), options_(std::move(options)) {}

  std::string address_of(const HttpRequest& request, const std::string& peer) const override;
  HttpHeaders headers_for(const HttpRequest& request) const override {
    return options_.origins.headers_for(request);
  }
  Admission admit(const HttpRequest& request) override;
  void answer(HttpRequest request, const std::shared_ptr<Exchange>& exchange) override;
  std::shared_ptr<Conversation> converse(std::shared_ptr<Transport> transport,
                                         const HttpRequest& request, std::size_t home) override;

 private:
  bool is_api(const HttpRequest& request) const;
  std::optional<HttpResponse> answer_at_once(const HttpRequest& request) const;
  /// It may block.
  std::optional<StaticFile> find_file(const HttpRequest& request);
  void send_found(const HttpRequest& request, const std::shared_ptr<Exchange>& exchange,
                  std::optional<StaticFile> file);

  Node& node_;
  Options options_;
  Api api_{node_, options_.admin_key};
  GameFiles game_files_{node_};
};

}  // namespace gridstep::server
