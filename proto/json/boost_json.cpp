// Compiled in, so that neither users nor other toolchains need a build of Boost.
#include <boost/json/src.hpp>
