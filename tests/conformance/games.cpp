#include "conformance/conformance.hpp"

namespace gridstep::test {

INSTANTIATE_TEST_SUITE_P(
    match3, Conformance,
    testing::Values(
        Subject{"match3"}, Subject{"match3", 4, R"({"width":4,"height":4,"moves":0})"},
        Subject{
            "match3", 2,
            R"({"kinds":4,"drop":"one_by_one","ticks":{"create":0,"destroy":1,"move":0,"swap":0}})"}));

INSTANTIATE_TEST_SUITE_P(
    dungeon, Conformance,
    testing::Values(Subject{"dungeon", 1, R"({"width":17,"height":13})"},
                    Subject{"dungeon", 4, R"({"width":9,"height":9,"health":6,"breath":0})"},
                    Subject{"dungeon", 3, R"({"width":13,"height":9,"fog":2})"},
                    Subject{"dungeon", 2,
                            R"({"map":["@k~se","$#D#E","@h.l>"],)"
                            R"("ticks":{"move":0,"goblin":0,"attack":0,"destroy":0}})"}));

INSTANTIATE_TEST_SUITE_P(
    stack, Conformance,
    testing::Values(
        Subject{"stack"}, Subject{"stack", 2, R"({"kinds":3,"speed":20})"},
        Subject{"stack", 2,
                R"({"layout":["####..","rgrr##"],"ticks":{"hover":0,"fall":3,"clear":1}})"}));

INSTANTIATE_TEST_SUITE_P(blocks, Conformance,
                         testing::Values(Subject{"blocks"},
                                         Subject{"blocks", 2, R"({"width":4,"height":64})"},
                                         Subject{"blocks", 2,
                                                 R"({"width":4,"level":20,"goal":3,"queue":"III",)"
                                                 R"("ticks":{"clear":0,"lock":2,"spawn":3}})"}));

}  // namespace gridstep::test
