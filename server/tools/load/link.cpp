#include "server/tools/load/link.hpp"

#include <fmt/format.h>

#include <bit>
#include <boost/asio/connect.hpp>
#include <boost/asio/write.hpp>
#include <random>

#include "proto/json/json.hpp"

namespace gridstep::load {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using server::NetError;
using websocket::Opcode;

websocket::Mask new_mask() {
  thread_local std::mt19937 random(std::random_device{}());
  return std::bit_cast<websocket::Mask>(static_cast<std::uint32_t>(random()));
}

}  // namespace

Address Address::resolve(const std::string& url, server::IoExecutor executor) {
  if (!url.starts_with("http://") && !url.starts_with("ws://")) {
    throw std::invalid_argument("URL must start with http:// or ws://, not " + proto::excerpt(url));
  }
  const std::string rest = url.substr(url.find("//") + 2);
  const std::string authority = rest.substr(0, rest.find_first_of("/?"));
  std::string target = rest.substr(authority.size());
  if (target.starts_with('/') && (target.size() == 1 || target[1] == '?')) target.erase(0, 1);
  if (!target.starts_with('/')) target.insert(0, "/ws");

  const std::size_t colon = authority.ends_with(']') ? std::string::npos : authority.rfind(':');
  std::string host = authority.substr(0, colon);
  std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });
  const std::string port = colon == std::string::npos ? "80" : authority.substr(colon + 1);

  NetError error;
  Address address{tcp::resolver(executor).resolve(host, port, error)};
  if (error) throw std::runtime_error(fmt::format("can't find {}: {}", authority, error.message()));
  address.handshake = fmt::format(
      "GET {} HTTP/1.1\r\nHost: {}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      "Sec-WebSocket-Key: Z3JpZHN0ZXAgbG9hZCBrZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n",
      target, authority);
  return address;
}

void Link::open(const Address& address) {
  asio::async_connect(socket_, address.endpoints,
                      [this, &address](NetError error, const tcp::endpoint&) {
                        if (error) {
                          failed("can't connect: " + error.message());
                          return;
                        }
                        socket_.set_option(tcp::no_delay(true));
                        socket_.non_blocking(true);
                        write(address.handshake);
                        read();
                      });
}

void Link::send(std::string_view payload, Opcode opcode) {
  std::string frame;
  websocket::append_frame(frame, opcode, payload, new_mask());
  write(frame);
}

// A player has one message on its way at most, so a full socket means that the server has hung.
void Link::write(std::string_view bytes) {
  NetError error;
  asio::write(socket_, asio::buffer(bytes), error);
  if (error) fail("can't send: " + error.message());
}

void Link::read() {
  socket_.async_wait(tcp::socket::wait_read, [this](NetError error) {
    thread_local std::array<char, 64 << 10> piece;
    if (!error) unread_.append(piece.data(), socket_.read_some(asio::buffer(piece), error));
    if (error && error != asio::error::would_block) {
      fail("the connection was lost: " + error.message());
      return;
    }
    try {
      if (upgraded_ || take_handshake()) take_frames();
      read();
    } catch (const std::exception& exception) {
      fail(exception.what());
    }
  });
}

bool Link::take_handshake() {
  constexpr std::string_view blank_line = "\r\n\r\n";
  const std::size_t end = unread_.find(blank_line);
  if (end == std::string::npos) return false;
  if (!unread_.starts_with("HTTP/1.1 101")) {
    throw std::runtime_error("the handshake was answered with " +
                             proto::excerpt(unread_.substr(0, unread_.find('\r'))));
  }
  unread_.erase(0, end + blank_line.size());
  upgraded_ = true;
  opened();
  return true;
}

void Link::take_frames() {
  std::string_view rest = unread_;
  while (const auto header = websocket::read_header(rest)) {
    if (rest.size() - header->header_bytes < header->payload_bytes) break;
    const std::string_view payload = rest.substr(header->header_bytes, header->payload_bytes);
    rest.remove_prefix(header->header_bytes + payload.size());

    if (header->opcode == Opcode::close) {
      const std::string_view reason = payload.substr(std::min<std::size_t>(2, payload.size()));
      throw std::runtime_error("the server closed the connection: " + proto::excerpt(reason));
    }
    if (header->opcode == Opcode::ping) {
      send(payload, Opcode::pong);
    } else if (header->opcode != Opcode::pong) {
      message_ += payload;
      if (!header->final) continue;
      received(message_);
      message_.clear();
    }
  }
  unread_.erase(0, unread_.size() - rest.size());
}

void Link::fail(const std::string& cause) {
  if (!socket_.is_open()) return;
  socket_.close();
  failed(cause);
}

}  // namespace gridstep::load
