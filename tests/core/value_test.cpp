#include "gridstep/value.hpp"

#include <gtest/gtest.h>

namespace gridstep {
namespace {

template <class Ask>
std::string refusal(const Value& value, Ask ask) {
  try {
    (value.*ask)();
  } catch (const std::bad_variant_access& error) {
    return error.what();
  }
  return "given";
}

TEST(Value, SaysWhatWasAskedForAndWhatIsThere) {
  EXPECT_EQ(refusal(true, &Value::integer),
            "an integer was asked for, but the value is the flag true");
  EXPECT_EQ(refusal("7", &Value::flag), "a flag was asked for, but the value is the text \"7\"");
  EXPECT_EQ(refusal(-7, &Value::text), "text was asked for, but the value is the integer -7");
  EXPECT_EQ(refusal(7, &Value::integer), "given");
}

}  // namespace
}  // namespace gridstep
