#include "server/system/curl_client.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <charconv>
#include <ctime>
#include <map>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "server/system/service_url.hpp"

namespace gridstep::server {
namespace {

// All of its lines, joined as a list.
std::string header_of(CURL* handle, const char* name) {
  std::string values;
  curl_header* found = nullptr;
  for (std::size_t index = 0;
       curl_easy_header(handle, name, index, CURLH_HEADER, -1, &found) == CURLHE_OK; ++index) {
    values += (index > 0 ? "," : "") + std::string(found->value);
  }
  return values;
}

// 0 for anything but a count of seconds.
std::int64_t delta_seconds(std::string_view text) {
  std::int64_t seconds = 0;
  std::from_chars(text.data(), text.data() + text.size(), seconds);
  return std::max<std::int64_t>(seconds, 0);
}

// RFC 9111, section 4.2.1.
std::optional<std::int64_t> lifetime_of(CURL* handle) {
  std::optional<std::int64_t> lifetime;
  std::vector<std::string> directives;
  boost::split(directives, boost::to_lower_copy(header_of(handle, "Cache-Control")),
               [](char letter) { return letter == ','; });
  for (std::string& directive : directives) {
    std::erase_if(directive, [](char letter) { return letter == ' ' || letter == '"'; });
    if (directive == "no-cache" || directive == "no-store") return 0;
    if (directive.starts_with("max-age="))
      lifetime = delta_seconds(directive.substr(directive.find('=') + 1));
  }
  const std::string expires = header_of(handle, "Expires");
  if (lifetime || expires.empty()) return lifetime;
  const std::time_t date = curl_getdate(header_of(handle, "Date").c_str(), nullptr);
  return std::max<std::int64_t>(
      curl_getdate(expires.c_str(), nullptr) - (date < 0 ? std::time(nullptr) : date), 0);
}

class Transfer {
 public:
  Transfer(HttpClient::Request request, std::function<void(HttpClient::Response)> then,
           const std::string& ca_file)
      : request_(std::move(request)), then_(std::move(then)) {
    if (!handle_) throw std::bad_alloc();
    // Otherwise a long body would wait for the receiver's leave.
    request_.headers.emplace_back("Expect:");
    for (const std::string& header : request_.headers)
      headers_.reset(curl_slist_append(headers_.release(), header.c_str()));

    set(CURLOPT_URL, request_.url.c_str());
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_USERAGENT, "gridstep/" GRIDSTEP_VERSION);
    set(CURLOPT_TIMEOUT, static_cast<long>(request_.most_time.count()));
    set(CURLOPT_NOSIGNAL, 1L);
    // A look-up of a name that hangs is then left behind, and holds up no other call.
    set(CURLOPT_QUICK_EXIT, 1L);
    set(CURLOPT_ERRORBUFFER, error_.data());
    set(CURLOPT_WRITEFUNCTION, &Transfer::take);
    set(CURLOPT_WRITEDATA, this);
    // What is sent to loopback may be plain text, so no proxy gets it.
    if (ServiceUrl(request_.url).is_loopback) set(CURLOPT_PROXY, "");
    if (!ca_file.empty()) set(CURLOPT_CAINFO, ca_file.c_str());
    if (!request_.body) return;
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request_.body->size()));
    set(CURLOPT_POSTFIELDS, request_.body->data());
  }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  CURL* handle() const { return handle_.get(); }

  void finish(CURLcode result) {
    long status = 0;
    curl_off_t retry_after = 0;
    curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(handle(), CURLINFO_RETRY_AFTER, &retry_after);
    response_.status = static_cast<int>(status);
    response_.retry_after = std::chrono::seconds(retry_after);
    if (const std::optional<std::int64_t> lifetime = lifetime_of(handle())) {
      response_.fresh_for =
          std::chrono::seconds(*lifetime - delta_seconds(header_of(handle(), "Age")));
    }
    if (result != CURLE_OK && response_.failure.empty()) {
      response_.failure = error_.front() != '\0' ? error_.data() : curl_easy_strerror(result);
      // It may quote the other side.
      std::ranges::replace_if(
          response_.failure, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    }
    then_(std::move(response_));
  }

 private:
  void set(CURLoption option, auto value) { curl_easy_setopt(handle(), option, value); }

  static std::size_t take(char* bytes, std::size_t /*one*/, std::size_t count, void* self) {
    Transfer& transfer = *static_cast<Transfer*>(self);
    const std::size_t most = transfer.request_.most_bytes;
    if (transfer.response_.body.size() + count > most) {
      transfer.response_.failure =
          fmt::format("the answer is longer than the limit of {} bytes", most);
      return 0;
    }
    transfer.response_.body.append(bytes, count);
    return count;
  }

  HttpClient::Request request_;
  std::function<void(HttpClient::Response)> then_;
  HttpClient::Response response_;
  std::array<char, CURL_ERROR_SIZE> error_{};
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, void (*)(CURL*)> handle_{curl_easy_init(), curl_easy_cleanup};
};

CURLM* new_multi_handle() {
  CURLM* const multi =
      curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ? curl_multi_init() : nullptr;
  if (!multi) throw std::runtime_error("libcurl can't be set up");
  return multi;
}

}  // namespace

class CurlClient::Loop {
 public:
  explicit Loop(std::string ca_file) : ca_file_(std::move(ca_file)) {}

  void add(Request request, std::function<void(Response)> then) {
    auto transfer = std::make_unique<Transfer>(std::move(request), std::move(then), ca_file_);
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(transfer));
    curl_multi_wakeup(multi_.get());
  }

 private:
  void run(const std::stop_token& stop) {
    constexpr int longest_sleep_ms = 60'000;
    const std::stop_callback wakes(stop, [this] { curl_multi_wakeup(multi_.get()); });
    while (!stop.stop_requested()) {
      begin_waiting();
      int count = 0;
      curl_multi_perform(multi_.get(), &count);
      while (const CURLMsg* const message = curl_multi_info_read(multi_.get(), &count))
        finish(message->easy_handle, message->data.result);
      curl_multi_poll(multi_.get(), nullptr, 0, longest_sleep_ms, nullptr);
    }
    for (const auto& [handle, transfer] : running_) curl_multi_remove_handle(multi_.get(), handle);
  }

  void begin_waiting() {
    std::unique_lock lock(mutex_);
    std::vector<std::unique_ptr<Transfer>> taken = std::exchange(waiting_, {});
    lock.unlock();
    for (std::unique_ptr<Transfer>& transfer : taken) {
      CURL* const handle = transfer->handle();
      running_[handle] = std::move(transfer);
      if (curl_multi_add_handle(multi_.get(), handle) != CURLM_OK)
        finish(handle, CURLE_OUT_OF_MEMORY);
    }
  }

  void finish(CURL* handle, CURLcode result) {
    curl_multi_remove_handle(multi_.get(), handle);
    running_.extract(handle).mapped()->finish(result);
  }

  std::string ca_file_;
  std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_{new_multi_handle(), curl_multi_cleanup};
  std::mutex mutex_;
  std::vector<std::unique_ptr<Transfer>> waiting_;
  std::map<CURL*, std::unique_ptr<Transfer>> running_;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

CurlClient::CurlClient(std::string ca_file) : loop_(std::make_unique<Loop>(std::move(ca_file))) {}

CurlClient::~CurlClient() = default;

void CurlClient::send(Request request, std::function<void(Response)> then) {
  loop_->add(std::move(request), std::move(then));
}

}  // namespace gridstep::server
