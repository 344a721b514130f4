#pragma once

#include <string>
#include <vector>

namespace gridstep::cli {

/// The `Origin` headers that pages from these origins send, byte for byte. `*` stays as it is.
/// Throws `std::invalid_argument` for one that no page can have.
std::vector<std::string> origin_headers_for(const std::vector<std::string>& origins);

}  // namespace gridstep::cli
