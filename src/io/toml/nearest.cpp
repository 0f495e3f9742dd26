#include "io/toml/nearest.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "io/toml/value.h"

namespace keel::io {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// The share of letters outside the longest common subsequence. Unlike a count of edits, it takes
/// "period" to "wave_period" and not to some short word.
double difference(std::string_view a, std::string_view b) {
  std::vector<std::size_t> common(b.size() + 1);
  for (const char letter : a) {
    std::size_t diagonal = 0;
    for (std::size_t i = 1; i <= b.size(); ++i) {
      const bool same = lower(letter) == lower(b[i - 1]);
      diagonal = std::exchange(common[i], same ? diagonal + 1 : std::max(common[i], common[i - 1]));
    }
  }
  return 1 - static_cast<double>(2 * common.back()) / static_cast<double>(a.size() + b.size() + 1);
}

}  // namespace

std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> known) {
  const std::string message = "unknown " + std::string(kind) + " " + in_quotes(word);
  if (known.empty()) return message + "; none is defined";
  const std::string_view nearest =
      std::ranges::min(known, {}, [&](std::string_view other) { return difference(word, other); });
  return message + "; the nearest known " + std::string(kind) + " is " + in_quotes(nearest);
}

}  // namespace keel::io
