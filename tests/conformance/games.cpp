#include "conformance/conformance.hpp"

namespace gridstep::test {

INSTANTIATE_TEST_SUITE_P(
    match3, Conformance,
    testing::Values(
        Subject{"match3"}, Subject{"match3", 4, R"({"width":4,"height":4,"moves":0})"},
        Subject{
            "match3", 2,
            R"({"kinds":4,"drop":"one_by_one","ticks":{"create":0,"destroy":1,"move":0,"swap":0}})"}));

}  // namespace gridstep::test
