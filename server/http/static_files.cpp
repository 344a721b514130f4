#include "server/http/static_files.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <utility>

#include "server/http/asking.hpp"

namespace gridstep::server {
namespace {

constexpr std::size_t file_piece_bytes = std::size_t{256} << 10U;

constexpr auto content_types = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".map", "application/json"},
    {".webmanifest", "application/manifest+json"},
    {".xml", "application/xml"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".jpeg", "image/jpeg"},
    {".gif", "image/gif"},
    {".webp", "image/webp"},
    {".avif", "image/avif"},
    {".ico", "image/x-icon"},
    {".wav", "audio/wav"},
    {".mp3", "audio/mpeg"},
    {".ogg", "audio/ogg"},
    {".m4a", "audio/mp4"},
    {".mp4", "video/mp4"},
    {".webm", "video/webm"},
    {".woff", "font/woff"},
    {".woff2", "font/woff2"},
    {".ttf", "font/ttf"},
    {".otf", "font/otf"},
    // What game engines export.
    {".atlas", "text/plain; charset=utf-8"},
    {".fnt", "text/plain; charset=utf-8"},
    {".bin", "application/octet-stream"},
    {".data", "application/octet-stream"},
    {".glb", "model/gltf-binary"},
    {".pck", "application/octet-stream"},
    {".unityweb", "application/octet-stream"},
});

class SendingFile final : public Job {
 public:
  SendingFile(std::shared_ptr<Exchange> exchange, HttpResponse head, StaticFile file)
      : exchange_(std::move(exchange)), response_(std::move(head)), file_(std::move(file)) {}

  Progress work(const Budget& /*budget*/) override {
    piece_ = file_.read(sent_, std::min(file_piece_bytes, file_.size - sent_));
    if (sent_ + piece_.size() < file_.size) return Progress::awaits_reader;
    hand_over({});
    return Progress::done;
  }

  void hand_over(Task resume) override {
    if (std::exchange(sent_, sent_ + piece_.size()) > 0) {
      exchange_->send_piece(std::move(piece_), std::move(resume));
      return;
    }
    response_.body = std::move(piece_);
    response_.whole_bytes = file_.size;
    exchange_->respond(std::move(response_), std::move(resume));
  }

 private:
  std::shared_ptr<Exchange> exchange_;
  HttpResponse response_;
  StaticFile file_;
  std::string piece_;
  std::size_t sent_ = 0;
};

}  // namespace

StaticFile StaticFile::in_memory(std::string_view name, std::string_view content,
                                 std::string digest, std::shared_ptr<const void> owner) {
  return {std::string(content_type_of(name)), std::move(digest), content.size(),
          [content, owner = std::move(owner)](std::size_t offset, std::size_t bytes) {
            return std::string(content.substr(offset, bytes));
          }};
}

std::string_view content_type_of(std::string_view name) {
  for (const auto& [extension, type] : content_types) {
    if (boost::iends_with(name, extension)) return type;
  }
  return {};
}

void send_file(Node& node, const HttpRequest& request, const std::shared_ptr<Exchange>& exchange,
               StaticFile file) {
  const std::string tag = '"' + file.digest + '"';
  HttpResponse response{.content_type = file.content_type, .headers = file.headers};
  response.headers.emplace_back("ETag", tag);
  if (request.header("If-None-Match").value_or("").find(tag) != std::string::npos) {
    response.status = 304;
  } else if (file.size <= file_piece_bytes) {
    response.body = file.read(0, file.size);
  } else {
    node.scheduler().add(
        std::make_unique<SendingFile>(exchange, std::move(response), std::move(file)),
        asker_of(node.services(), request, exchange),
        {Scheduler::Urgency::brief, node.services().limits.replay_seconds});
    return;
  }
  exchange->respond(std::move(response));
}

}  // namespace gridstep::server
