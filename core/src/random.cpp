#include "gridstep/random.hpp"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <string>

#include "gridstep/errors.hpp"

namespace gridstep {
namespace {

using Block = std::array<std::uint32_t, 16>;

std::uint32_t low(std::uint64_t value) {
  return static_cast<std::uint32_t>(value);
}

std::uint32_t high(std::uint64_t value) {
  return low(value >> 32U);
}

inline void quarter_round(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c, std::uint32_t& d) {
  d = std::rotl(d ^ (a += b), 16);
  b = std::rotl(b ^ (c += d), 12);
  d = std::rotl(d ^ (a += b), 8);
  b = std::rotl(b ^ (c += d), 7);
}

// RFC 8439, section 2.3, with a nonce of zero. Written out so that the core needs no crypto library
// on any target.
Block chacha20_block(const Random::Key& key, std::uint64_t counter) {
  Block start{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
  std::ranges::copy(key, start.begin() + 4);
  start[12] = low(counter);
  start[13] = high(counter);

  Block x = start;
  for (int round = 0; round < 20; round += 2) {
    quarter_round(x[0], x[4], x[8], x[12]);
    quarter_round(x[1], x[5], x[9], x[13]);
    quarter_round(x[2], x[6], x[10], x[14]);
    quarter_round(x[3], x[7], x[11], x[15]);
    quarter_round(x[0], x[5], x[10], x[15]);
    quarter_round(x[1], x[6], x[11], x[12]);
    quarter_round(x[2], x[7], x[8], x[13]);
    quarter_round(x[3], x[4], x[9], x[14]);
  }
  for (std::size_t i = 0; i < x.size(); ++i) x[i] += start[i];
  return x;
}

Random::Key key_of(std::string_view seed) {
  const XXH128_hash_t hash = XXH3_128bits(seed.data(), seed.size());
  return {low(hash.low64), high(hash.low64), low(hash.high64), high(hash.high64)};
}

}  // namespace

Random::Random(std::string_view seed) : key_(key_of(seed)) {}

std::uint32_t Random::word() {
  const std::size_t index = drawn_ % block_.size();
  if (index == 0) block_ = chacha20_block(key_, drawn_ / block_.size());
  ++drawn_;
  return block_[index];
}

int Random::below(int count) {
  if (count <= 0) throw RulesFault("a random draw from " + std::to_string(count) + " choices");
  const auto choices = static_cast<std::uint32_t>(count);
  const std::uint32_t biased = (0U - choices) % choices;  // 2^32 mod choices
  std::uint32_t drawn = word();
  while (drawn < biased) drawn = word();
  return static_cast<int>(drawn % choices);
}

Random Random::fork() {
  Key key;
  for (std::uint32_t& part : key) part = word();
  return Random(key);
}

}  // namespace gridstep
