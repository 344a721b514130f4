#pragma once

#include <gtest/gtest.h>

#include <string>

namespace gridstep::test {

/// A built-in game, in one of the ways in which it can be set up.
struct Subject {
  std::string game;
  int seats = 1;
  /// JSON, as in `create`.
  std::string config = "{}";
};

/// What every game must do. Each test plays the subject at random, from several seeds.
class Conformance : public testing::TestWithParam<Subject> {};

}  // namespace gridstep::test
