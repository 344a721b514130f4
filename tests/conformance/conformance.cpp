#include "conformance/conformance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "games.hpp"
#include "proto/frame_text.hpp"
#include "proto/playback.hpp"
#include "proto/requests.hpp"
#include "random_play.hpp"
#include "support/fake_server.hpp"

namespace gridstep::test {
namespace {

using Lines = std::vector<std::string>;

constexpr int seeds = 6;
constexpr Tick length = 2400;

const proto::Catalog& catalog() {
  static const proto::Catalog games(builtin_games());
  return games;
}

std::string create_message(const Subject& subject, int seed, std::string_view clock) {
  return fmt::format(
      R"({{"type":"create","game":"{}","seats":{},"config":{},"seed":{},"clock":"{}"}})",
      subject.game, subject.seats, subject.config, seed, clock);
}

Header header_of(const Subject& subject, int seed) {
  const std::string message = create_message(subject, seed, "lockstep");
  return std::get<proto::Create>(proto::read_request(message, catalog(), nullptr)).header;
}

Lines texts_of(const std::vector<Frame>& frames) {
  Lines texts(frames.size());
  std::ranges::transform(frames, texts.begin(), proto::frame_text);
  return texts;
}

Lines replayed(const std::string& recording) {
  std::istringstream in(recording);
  proto::RecordingReader reader(in, catalog());
  proto::Playback playback(reader);
  Lines texts;
  while (const Frame* frame = playback.next()) texts.push_back(proto::frame_text(*frame));
  return texts;
}

bool verifies(const std::string& recording) {
  std::istringstream in(recording);
  const proto::Verification found = proto::verify(in, catalog());
  return !found.cut && !found.difference;
}

// Plays the commands of `play` through a server, each at its tick.
class LiveSession {
 public:
  LiveSession(const Subject& subject, int seed, proto::Clock clock)
      : server_(catalog(), store_), lockstep_(clock == proto::Clock::lockstep) {
    seats_.push_back(&server_.connect());
    seats_[0]->send(create_message(subject, seed, name_of(clock)));
    id_ = seats_[0]->last("joined", "/session");
    while (std::ssize(seats_) < subject.seats) {
      seats_.emplace_back(&server_.connect())->send(R"({"type":"join","session":")" + id_ + "\"}");
    }
  }

  void follow(const Header& header, const Play& play) {
    for (const Command& command : play.commands) {
      run_to(command.tick - 1);
      // A recording's line is also the message: the server ignores its tick and seat.
      seats_[static_cast<std::size_t>(command.seat)]->send(
          proto::command_line(*header.game, command));
    }
    run_to(play.last_tick);
  }

  void expect(const Lines& frames) {
    for (const FakeClient* seat : seats_) {
      ASSERT_TRUE(seat->received("frame") == frames);
      ASSERT_EQ(seat->received("ended").size(), 1U);
    }
    for (const proto::Form form : {proto::Form::lean, proto::Form::full}) {
      const std::string recording = server_.download(id_, form);
      ASSERT_TRUE(replayed(recording) == frames);
      ASSERT_TRUE(verifies(recording));
    }
  }

 private:
  void run_to(Tick tick) {
    if (tick == now_) return;
    if (!lockstep_) server_.pass(tick - now_);
    for (FakeClient* seat : seats_) {
      if (lockstep_) seat->send(fmt::format(R"({{"type":"step","until":{}}})", tick));
    }
    now_ = tick;
  }

  MemoryStore store_;
  FakeServer server_;
  bool lockstep_;
  std::vector<FakeClient*> seats_;
  std::string id_;
  Tick now_ = 0;
};

TEST_P(Conformance, JumpingOverIdleTicksEqualsSteppingThroughThem) {
  for (int seed = 0; seed < seeds; ++seed) {
    const Header header = header_of(GetParam(), seed);
    const Play play = play_randomly(header, length);
    Simulation simulation(header);
    for (const Command& command : play.commands) simulation.submit(command);
    std::vector<Frame> stepped;
    while (simulation.tick() < play.last_tick && !simulation.result()) {
      if (const Frame* frame = simulation.step()) stepped.push_back(*frame);
    }
    ASSERT_TRUE(stepped == play.frames) << "seed " << seed;
    ASSERT_TRUE(simulation.result()) << "seed " << seed;
  }
}

TEST_P(Conformance, BothClocksAndBothRecordingsGiveTheSameBytes) {
  for (int seed = seeds; seed < 2 * seeds; ++seed) {
    const Header header = header_of(GetParam(), seed);
    const Play play = play_randomly(header, length);
    for (const proto::Clock clock : {proto::Clock::lockstep, proto::Clock::realtime}) {
      SCOPED_TRACE(fmt::format("seed {}, {}", seed, name_of(clock)));
      LiveSession session(GetParam(), seed, clock);
      session.follow(header, play);
      session.expect(texts_of(play.frames));
    }
  }
}

TEST(EveryGame, HasAGoldenRecordingOfEachVersionOfItsRules) {
  namespace fs = std::filesystem;
  for (const GameType& game : builtin_games()) {
    const fs::path folder = fs::path(GRIDSTEP_SOURCE_DIR) / "replays" / game.about.name.str();
    const auto shows_it = [&](const fs::directory_entry& file) {
      if (file.path().extension() != ".jsonl") return false;
      std::ifstream in(file.path());
      const About& about = proto::RecordingReader(in, catalog()).header().game->about;
      return about.name == game.about.name && about.rules == game.about.rules;
    };
    EXPECT_TRUE(fs::exists(folder) && std::ranges::any_of(fs::directory_iterator(folder), shows_it))
        << folder << " has no recording of rules " << game.about.rules;
  }
}

TEST(EveryGame, HasJoinedTheConformanceSuite) {
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  Lines suites;
  suites.reserve(static_cast<std::size_t>(tests.total_test_suite_count()));
  for (int i = 0; i < tests.total_test_suite_count(); ++i) {
    suites.emplace_back(tests.GetTestSuite(i)->name());
  }
  for (const GameType* game : catalog().offered()) {
    EXPECT_EQ(std::ranges::count(suites, game->about.name.str() + "/Conformance"), 1)
        << game->about.name.view();
  }
}

}  // namespace
}  // namespace gridstep::test
