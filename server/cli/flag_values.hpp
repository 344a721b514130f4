#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What a flag's text means. Each throws `std::invalid_argument`, whose message follows the flag's
// name: "must be …".
namespace gridstep::cli {

[[noreturn]] void refuse_value(std::string_view wanted, std::string_view text);

/// Decimal, also with leading zeros. As in TOML, `_` may part the digits and `0x` means hex.
std::int64_t read_whole_number(std::string_view text);

/// Refuses `nan` too, which would pass any check of its range.
void require_finite_number(const std::string& text);

/// `30d`, `12h`, `5m`, `10s` or `0`, in seconds.
std::int64_t read_age(std::string_view text);

/// A name or an address, with no scheme or port.
void require_host(const std::string& text);

void require_host_and_port(const std::string& text);

}  // namespace gridstep::cli
