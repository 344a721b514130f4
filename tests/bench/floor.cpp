// The least that any server could spend on the benchmark's work: one epoll loop that reads each
// input and sends the bytes that Gridstep would, in the same ticks. Those are made when a session
// is created, so no game runs, nothing is parsed and nothing is stored while it is measured.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <iostream>
#include <map>
#include <system_error>

#include "gridstep/games.hpp"
#include "proto/wire/frame_text.hpp"
#include "proto/wire/replies.hpp"
#include "server/cli/descriptors.hpp"
#include "server/net/websocket_frames.hpp"

namespace gridstep {
namespace {

struct TapedFrame {
  std::string bytes;
  /// Until the next frame of the same move. Zero in its last.
  Tick pause = 0;
};

struct Connection {
  bool upgraded = false;
  std::vector<TapedFrame> tape;
  std::size_t played = 0;
};

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

std::string framed(std::string_view text) {
  std::string bytes;
  websocket::append_frame(bytes, websocket::Opcode::text, text);
  return bytes;
}

// `gridstep load` plays the game's best action, so its moves are known beforehand.
std::vector<TapedFrame> make_tape(Simulation& simulation, int moves) {
  std::vector<TapedFrame> tape;
  for (Seq seq = 1; seq <= moves; ++seq) {
    simulation.submit({.tick = simulation.tick() + 24,
                       .seq = seq,
                       .action = simulation.rules().best_any(simulation.world(), 0).value()});
    do {
      const Frame& frame = *simulation.advance(never);
      const Tick pause = simulation.settled() ? 0 : simulation.next_due() - frame.tick;
      tape.push_back({framed(proto::frame_text(frame)), pause});
    } while (!simulation.settled());
  }
  return tape;
}

class Floor {
 public:
  explicit Floor(int moves) : moves_(moves) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    checked(bind(listener_, reinterpret_cast<sockaddr*>(&address), size));
    checked(listen(listener_, SOMAXCONN));
    checked(getsockname(listener_, reinterpret_cast<sockaddr*>(&address), &size));
    const timespec tick{.tv_nsec = 1'000'000'000 / ticks_per_second};
    const itimerspec every_tick{tick, tick};
    checked(timerfd_settime(timer_, 0, &every_tick, nullptr));
    watch(listener_);
    watch(timer_);
    std::cout << "listening on http://127.0.0.1:" << ntohs(address.sin_port) << '\n' << std::flush;
  }

  [[noreturn]] void run() {
    std::array<epoll_event, 256> events{};
    for (;;) {
      const int count = epoll_wait(epoll_, events.data(), events.size(), -1);
      for (int i = 0; i < count; ++i) {
        const int ready = events.at(static_cast<std::size_t>(i)).data.fd;
        if (ready == listener_) {
          accept_one();
        } else if (ready == timer_) {
          run_ticks();
        } else {
          read_from(ready);
        }
      }
    }
  }

 private:
  void watch(int descriptor) const {
    epoll_event event{.events = EPOLLIN, .data = {.fd = descriptor}};
    checked(epoll_ctl(epoll_, EPOLL_CTL_ADD, descriptor, &event));
  }

  void accept_one() {
    const int socket = checked(accept(listener_, nullptr, nullptr));
    const int on = 1;
    checked(setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on));
    connections_.resize(std::max(connections_.size(), static_cast<std::size_t>(socket) + 1));
    watch(socket);
  }

  // On loopback, each of the driver's short messages comes whole and alone.
  void read_from(int socket) {
    const ssize_t size = recv(socket, buffer_.data(), buffer_.size(), 0);
    Connection& connection = connection_on(socket);
    if (size <= 0) {
      connection = {};
      close(socket);
    } else if (connection.tape.empty()) {
      greet(socket, std::string(buffer_.data(), static_cast<std::size_t>(size)));
    } else {
      due_[now_ + 1].push_back(socket);
    }
  }

  void greet(int socket, std::string bytes) {
    Connection& connection = connection_on(socket);
    if (!std::exchange(connection.upgraded, true)) {
      constexpr std::string_view field = "Sec-WebSocket-Key: ";
      write(socket, websocket::acceptance(bytes.substr(bytes.find(field) + field.size(), 24)));
      return;
    }
    const websocket::FrameHeader frame = websocket::read_header(bytes).value();
    websocket::apply_mask(bytes.erase(0, frame.header_bytes), frame.mask.value());
    const auto create = std::get<proto::Create>(proto::read_request(bytes, catalog_, nullptr));
    Simulation simulation(create.header);
    write(socket, framed(proto::joined_text({"floor", create.header}, simulation.snapshot())));
    connection.tape = make_tape(simulation, moves_);
  }

  void run_ticks() {
    std::uint64_t ticks = 0;
    if (read(timer_, &ticks, sizeof ticks) > 0) now_ += static_cast<Tick>(ticks);
    for (; !due_.empty() && due_.begin()->first <= now_; due_.erase(due_.begin())) {
      for (const int socket : due_.begin()->second) {
        Connection& connection = connection_on(socket);
        if (connection.tape.empty()) continue;
        const TapedFrame& frame = connection.tape.at(connection.played++);
        write(socket, frame.bytes);
        if (frame.pause > 0) due_[now_ + frame.pause].push_back(socket);
      }
    }
  }

  static void write(int socket, std::string_view bytes) {
    send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  Connection& connection_on(int socket) { return connections_[static_cast<std::size_t>(socket)]; }

  const proto::Catalog catalog_{builtin_games()};
  int moves_;
  int epoll_ = checked(epoll_create1(0));
  int listener_ = checked(socket(AF_INET, SOCK_STREAM, 0));
  int timer_ = checked(timerfd_create(CLOCK_MONOTONIC, 0));
  Tick now_ = 0;
  std::array<char, 4096> buffer_{};
  std::vector<Connection> connections_;
  std::map<Tick, std::vector<int>> due_;
};

}  // namespace
}  // namespace gridstep

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("usage: bench_floor MOVES_A_SESSION");
    gridstep::cli::allow_all_descriptors();
    gridstep::Floor(std::stoi(argv[1])).run();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
