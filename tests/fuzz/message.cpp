// Any text is a request or a refusal. A `create` that is accepted can be set up, or is refused too.
#include <cstdlib>

#include "fuzz/target.hpp"
#include "proto/wire/replies.hpp"

void gridstep::test::fuzz(std::string_view text) {
  std::vector<const GameType*> states = catalog().offered();
  states.push_back(nullptr);
  for (const GameType* playing : states) {
    try {
      const proto::Request request = proto::read_request(text, catalog(), playing);
      const auto* create = std::get_if<proto::Create>(&request);
      if (create && !Simulation(create->header).fault().empty()) std::abort();
    } catch (const proto::Refusal& refusal) {
      proto::error_text(refusal);
    } catch (const ConfigError& error) {
      proto::error_text({proto::ErrorCode::bad_config, error.what()});
    }
  }
}
