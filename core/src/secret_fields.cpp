#include "secret_fields.hpp"

namespace gridstep {
namespace {

class Walk final : public Fields {
 public:
  void integer(Text /*name*/, int& /*value*/, Range /*range*/, Text /*help*/) override {}
  void flag(Text /*name*/, bool& /*value*/, Text /*help*/) override {}
  void text(Text /*name*/, std::string& /*value*/, Text /*help*/) override {}
  void rows(Text /*name*/, std::vector<std::string>& /*value*/, Text /*help*/) override {}
  void cell(Text /*name*/, Cell& /*value*/, Text /*help*/) override {}
  void ids(Text /*name*/, std::vector<PieceId>& value, int /*count*/, Text /*help*/) override {
    for (PieceId& id : value) id = change ? change(id) : id;
  }
  void secret(Text /*name*/) override { found_secret = true; }

  std::function<PieceId(PieceId)> change;
  bool found_secret = false;

 protected:
  void option(Text /*name*/, int& /*index*/, Options /*options*/, Text /*help*/) override {}
};

}  // namespace

bool has_secret_field(const Header& header) {
  std::any config = header.config.has_value() ? header.config : header.game->default_config;
  Walk walk;
  header.game->describe_config(config, walk);
  return walk.found_secret;
}

void change_ids(const GameType& game, std::any& action,
                const std::function<PieceId(PieceId)>& change) {
  Walk walk;
  walk.change = change;
  game.describe_action(action, walk);
}

}  // namespace gridstep
