// What Lua calls in place of functions whose results differ between runs or processors. The linker
// sends its calls here; see CMakeLists.txt.

#include <cmath>
#include <cstdarg>
#include <cstring>
#include <limits>
#include <lua.hpp>
#include <string_view>

namespace {

constexpr lua_Number ln_2 = 0.693147180559945309417;

// These use + - * / alone, which every processor rounds alike.
lua_Number binary_logarithm(lua_Number x) {
  int exponent = 0;
  const lua_Number mantissa = 2 * std::frexp(x, &exponent);
  const lua_Number z = (mantissa - 1) / (mantissa + 1);
  lua_Number series = 0;
  for (int odd = 41; odd > 0; odd -= 2) series = series * z * z + 1.0 / odd;
  return exponent - 1 + 2 * z * series / ln_2;
}

lua_Number power_of_two(lua_Number x) {
  const lua_Number whole = std::floor(x);
  lua_Number series = 1;
  for (int n = 22; n > 0; --n) series = 1 + series * (x - whole) * ln_2 / n;
  return std::ldexp(series, static_cast<int>(std::fmin(std::fmax(whole, -4000), 4000)));
}

lua_Number whole_power(lua_Number base, lua_Number exponent) {
  lua_Number product = 1;
  for (lua_Number left = exponent; left > 0; left = std::floor(left / 2), base *= base) {
    if (std::fmod(left, 2) == 1) product *= base;
  }
  return product;
}

// Lua formats one value at a time. The sign of a NaN differs between processors.
int format_one(char* out, std::size_t size, const char* format, std::va_list value) {
  const char conversion = std::string_view(format).back();
  if (conversion == 'p') return snprintf(out, size, "?");
  if (!std::strchr("aAeEfFgG", conversion)) return vsnprintf(out, size, format, value);
  const lua_Number number = va_arg(value, lua_Number);
  return snprintf(out, size, format, std::isnan(number) ? std::fabs(number) : number);
}

}  // namespace

extern "C" {

void* luaS_new(lua_State* state, const char* text);

// Lua's other files call it only to make the seed for hashing strings, out of addresses and the
// time. The seed decides what `#` gives for a table with holes.
unsigned __wrap_luaS_hash(const char* /*text*/, std::size_t /*length*/, unsigned /*seed*/) {
  return 0;
}

// Lua knows these three under names that no script writes, so they do nothing even if they are put
// into a metatable that is already in use. The first two would show when garbage is collected, and
// the last can run where no instruction is counted.
void* __wrap_luaS_new(lua_State* state, const char* text) {
  if (text[0] == '_') {
    const std::string_view name = text;
    if (name == "__gc") text = "\1gc";
    if (name == "__mode") text = "\1mode";
    if (name == "__close") text = "\1close";
  }
  return luaS_new(state, text);
}

lua_Number __wrap_pow(lua_Number base, lua_Number exponent) {
  if (std::isfinite(exponent) && exponent == std::floor(exponent)) {
    return exponent < 0 ? 1 / whole_power(base, -exponent) : whole_power(base, exponent);
  }
  if (exponent == 0.5) return std::sqrt(base);
  if (base == 1) return 1;
  if (!(base >= 0) || std::isnan(exponent)) return std::numeric_limits<lua_Number>::quiet_NaN();
  if (base == 0 || std::isinf(base) || std::isinf(exponent)) {
    return (base > 1) == (exponent > 0) ? std::numeric_limits<lua_Number>::infinity() : 0;
  }
  return power_of_two(exponent * binary_logarithm(base));
}

int __wrap_snprintf(char* out, std::size_t size, const char* format, ...) {
  std::va_list value;
  va_start(value, format);
  const int length = format_one(out, size, format, value);
  va_end(value);
  return length;
}

int __wrap___snprintf_chk(char* out, std::size_t size, int /*flag*/, std::size_t /*room*/,
                          const char* format, ...) {
  std::va_list value;
  va_start(value, format);
  const int length = format_one(out, size, format, value);
  va_end(value);
  return length;
}

}  // extern "C"
