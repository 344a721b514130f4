#pragma once

#include <string_view>

#include "proto/wire/catalog.hpp"

namespace gridstep::test {

/// Each target defines this. An exception that leaves it is a finding.
void fuzz(std::string_view text);

const proto::Catalog& catalog();

}  // namespace gridstep::test
