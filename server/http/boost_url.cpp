// Compiled in, so that users need no build of Boost.
#include <boost/url/src.hpp>
