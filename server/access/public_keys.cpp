#include "server/access/public_keys.hpp"

#include <fmt/format.h>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "proto/json/json.hpp"
#include "server/access/small_file.hpp"
#include "server/access/tokens.hpp"

namespace gridstep::server {
namespace {

using proto::Field;
using proto::Invalid;
using Bytes = std::vector<unsigned char>;

constexpr std::size_t p256_bytes = 32;
constexpr const char* no_usable_key = "it has no key that signs with RS256 or ES256";

template <class T>
auto owned(T* pointer, void (*release)(T*)) {
  return std::unique_ptr<T, void (*)(T*)>(pointer, release);
}

Bytes bytes_of(std::string_view text) {
  return {text.begin(), text.end()};
}

BIGNUM* new_number(std::string_view big_endian) {
  return BN_bin2bn(bytes_of(big_endian).data(), static_cast<int>(big_endian.size()), nullptr);
}

std::shared_ptr<EVP_PKEY> key_from(const char* type, OSSL_PARAM_BLD* builder, const Field& jwk) {
  const auto parameters = owned(OSSL_PARAM_BLD_to_param(builder), OSSL_PARAM_free);
  const auto context = owned(EVP_PKEY_CTX_new_from_name(nullptr, type, nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY* key = nullptr;
  if (EVP_PKEY_fromdata_init(context.get()) != 1 ||
      EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, parameters.get()) != 1) {
    ERR_clear_error();
    throw Invalid(fmt::format("{} is not a valid {} key", jwk.name(), type));
  }
  return {key, EVP_PKEY_free};
}

std::shared_ptr<EVP_PKEY> rsa_key(const Field& jwk) {
  constexpr int fewest_bits = 2048;  // RFC 7518.
  const auto n = owned(new_number(from_base64url(jwk["n"].text())), BN_free);
  const auto e = owned(new_number(from_base64url(jwk["e"].text())), BN_free);
  if (BN_num_bits(n.get()) < fewest_bits) {
    throw Invalid(fmt::format("{} has {} bits, and an RSA key needs {}", jwk.name(),
                              BN_num_bits(n.get()), fewest_bits));
  }
  const auto builder = owned(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, n.get());
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, e.get());
  return key_from("RSA", builder.get(), jwk);
}

std::shared_ptr<EVP_PKEY> p256_key(const Field& jwk) {
  const std::string point =
      '\x04' + from_base64url(jwk["x"].text()) + from_base64url(jwk["y"].text());
  const auto builder = owned(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0);
  OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(),
                                   point.size());
  return key_from("EC", builder.get(), jwk);
}

// A service's file may also have keys for other uses.
std::optional<PublicKeys::Key> key_in(const Field& jwk) {
  const auto allows = [&](const char* member, std::string_view value) {
    return !jwk[member].given() || jwk[member].text() == value;
  };
  const std::string id = jwk["kid"].given() ? jwk["kid"].text() : "";
  const std::string type = jwk["kty"].text();
  if (!allows("use", "sig")) return std::nullopt;
  if (type == "RSA" && allows("alg", "RS256")) return {{id, "RS256", rsa_key(jwk)}};
  if (type == "EC" && allows("alg", "ES256") && jwk["crv"].text() == "P-256") {
    return {{id, "ES256", p256_key(jwk)}};
  }
  return std::nullopt;
}

// One bad key must not keep the others from changing (RFC 7517, section 5).
std::vector<PublicKeys::Key> keys_in(std::string_view text, std::vector<std::string>& skipped) {
  const proto::Document document(text);
  const Field list = document.root("the file")["keys"];
  if (list.size() < 0) throw Invalid(R"(it has no list "keys", so it is not a JWKS)");
  std::vector<PublicKeys::Key> keys;
  for (std::ptrdiff_t i = 0; i < list.size(); ++i) {
    const Field jwk = list.item(i, fmt::format("keys[{}]", i));
    try {
      if (auto key = key_in(jwk)) keys.push_back(*std::move(key));
    } catch (const Invalid& invalid) {
      const bool has_id =
          jwk.type() == Field::Type::object && jwk["kid"].type() == Field::Type::text;
      skipped.push_back(fmt::format(
          "{} is skipped: {}", has_id ? "the key " + proto::excerpt(jwk["kid"].text()) : "a key",
          invalid.what()));
    }
  }
  return keys;
}

// A JWT has the two numbers side by side, and OpenSSL wants them in DER.
Bytes ecdsa_signature(std::string_view pair) {
  if (pair.size() != 2 * p256_bytes) return {};
  const auto signature = owned(ECDSA_SIG_new(), ECDSA_SIG_free);
  ECDSA_SIG_set0(signature.get(), new_number(pair.substr(0, p256_bytes)),
                 new_number(pair.substr(p256_bytes)));
  Bytes der(static_cast<std::size_t>(i2d_ECDSA_SIG(signature.get(), nullptr)));
  unsigned char* out = der.data();
  i2d_ECDSA_SIG(signature.get(), &out);
  return der;
}

bool has_signed(EVP_PKEY* key, const Bytes& text, const Bytes& signature) {
  const auto context = owned(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  const bool fits = EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr, key) == 1 &&
                    EVP_DigestVerify(context.get(), signature.data(), signature.size(), text.data(),
                                     text.size()) == 1;
  ERR_clear_error();
  return fits;
}

}  // namespace

void PublicKeys::add_file(const std::string& path) {
  Source& file = files_.emplace_back(Source{path});
  load(file);
  if (!file.keys.empty()) return;
  file.skipped.emplace_back(no_usable_key);
  throw std::runtime_error(fmt::format("can't use {}: {}", path, fmt::join(file.skipped, "; ")));
}

void PublicKeys::add_url(Url url) {
  fetched_.push_back({url.shown});
  urls_.push_back(std::move(url));
}

void PublicKeys::reload() {
  for (Source& file : files_) {
    try {
      if (load(file)) spdlog::info("{} has changed; it has {} keys", file.name, file.keys.size());
      file.last_fault.clear();
    } catch (const std::exception& error) {
      if (std::exchange(file.last_fault, error.what()) == error.what()) continue;
      spdlog::warn("{}; its earlier keys stay in use", error.what());
    }
    log_skipped(file);
  }
}

std::string PublicKeys::take_fetched(std::size_t index, std::string text) try {
  Source& source = fetched_.at(index);
  if (replace(source, std::move(text)))
    spdlog::info("fetched {}; it has {} keys", source.name, source.keys.size());
  log_skipped(source);
  return source.keys.empty() ? no_usable_key : "";
} catch (const Invalid& invalid) {
  return invalid.what();
}

void PublicKeys::note_attempt(std::size_t index) {
  const std::lock_guard lock(mutex_);
  fetched_.at(index).was_tried = true;
}

bool PublicKeys::awaits_first_attempt() const {
  const std::lock_guard lock(mutex_);
  return !std::ranges::all_of(fetched_, &Source::was_tried);
}

bool PublicKeys::load(Source& file) try {
  return replace(file, read_small_file(file.name));
} catch (const Invalid& invalid) {
  throw std::runtime_error(fmt::format("can't use {}: {}", file.name, invalid.what()));
}

bool PublicKeys::replace(Source& source, std::string text) {
  if (text == source.text) return false;
  std::vector<Key> keys = keys_in(text, source.skipped);
  const std::lock_guard lock(mutex_);
  source.text = std::move(text);
  source.keys = std::move(keys);
  return true;
}

void PublicKeys::log_skipped(Source& source) {
  for (const std::string& key : std::exchange(source.skipped, {}))
    spdlog::warn("{}: {}", source.name, key);
}

void PublicKeys::verify(std::string_view algorithm, const std::string& key_id,
                        std::string_view text, std::string_view signature) const {
  std::vector<Key> fitting;
  const auto is_named = [&](const Key& key) {
    return key.algorithm == algorithm && (key_id.empty() || key.id.empty() || key.id == key_id);
  };
  std::unique_lock lock(mutex_);
  for (const std::vector<Source>* sources : {&files_, &fetched_}) {
    for (const Source& source : *sources)
      std::ranges::copy_if(source.keys, std::back_inserter(fitting), is_named);
  }
  lock.unlock();
  if (fitting.empty()) {
    ++misses_;
    throw Invalid(fmt::format("this server has no {} key {}{}", algorithm, proto::excerpt(key_id),
                              urls_.empty() ? "" : "; if the key is new, try again shortly"));
  }
  const Bytes bytes = algorithm == "ES256" ? ecdsa_signature(signature) : bytes_of(signature);
  const auto fits = [&](const Key& key) {
    return has_signed(key.key.get(), bytes_of(text), bytes);
  };
  if (std::ranges::none_of(fitting, fits)) throw Invalid("its signature is not that of its key");
}

}  // namespace gridstep::server
