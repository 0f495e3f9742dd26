#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/toml/value.h"

namespace keel::io {

/// Reads one table. Asking for a key is what makes it known, so no list of keys is kept:
///
///     Table table(value);
///     table.read("density", def.density);  // An absent key leaves the default.
///     table.finish();
///     value.blame([&] { return world.add_material(def); });
///
/// Ask for every key and finish() before acting, so that a typo is reported, and not its effects.
class Table {
 public:
  explicit Table(const Value& value) : value_(value) {}

  /// Null if absent.
  const Value* find(std::string_view key);
  /// The same, but then finish() throws.
  const Value* require(std::string_view key);
  /// The items of a list such as [[key]]; none if absent.
  std::span<const Value> list(std::string_view key);

  /// Returns whether the key is there.
  template <class T>
  bool read(std::string_view key, T& into) {
    const Value* value = find(key);
    if (value != nullptr) convert(*value, into);
    return value != nullptr;
  }

  /// Reads one of some words, as what it stands for.
  template <class T>
  void read_choice(std::string_view key, T& into,
                   std::initializer_list<std::pair<std::string_view, T>> choices) {
    std::vector<std::string_view> words;
    for (const auto& choice : choices) words.push_back(choice.first);
    if (const Value* value = find(key)) into = choices.begin()[index_of(*value, words)].second;
  }

  /// Reads a number that may be inf.
  void read_unbounded(std::string_view key, float& into);
  /// Reads KEY, or KEY_deg in degrees. Returns whether either is there.
  bool read_angle(std::string_view key, float& radians);
  /// Reads KEY as a quaternion, or KEY_deg as three angles.
  void read_rotation(std::string_view key, Quat& into);

  /// Throws for a key that nothing asked for, or for a required one that is absent.
  void finish() const;

 private:
  static std::size_t index_of(const Value& word, std::span<const std::string_view> words);
  const Value* find_in_degrees(std::string_view key);

  const Value& value_;
  std::vector<std::string> known_;
  std::string missing_;
};

}  // namespace keel::io
