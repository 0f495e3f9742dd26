#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/toml/nearest.h"
#include "io/toml/value.h"

namespace keel::io {

/// The things of one kind that a scene has named.
template <class T>
class Names {
 public:
  /// `kind` is a literal for messages, such as "body".
  explicit Names(std::string_view kind) : kind_(kind) {}

  /// Refuses, at `place`, a name that is taken.
  void add(const std::string& name, T thing, const Value& place) {
    const auto [entry, added] = entries_.try_emplace(name, Entry{std::move(thing), place.line});
    if (added) return;
    place.refuse("the name " + in_quotes(name) + " is taken by the " + std::string(kind_) +
                 " on line " + std::to_string(entry->second.line));
  }

  /// Adds a thing under the name that a value gives, and returns that: empty if the value is
  /// absent.
  std::string add(const Value* value, T thing) {
    if (value == nullptr) return "";
    auto name = value->as<std::string>();
    if (name.empty()) value->refuse("name must not be empty");
    add(name, std::move(thing), *value);
    return name;
  }

  /// Throws for an unknown name, and suggests the nearest.
  const T& at(std::string_view name) const {
    if (const auto found = entries_.find(name); found != entries_.end()) return found->second.thing;
    std::vector<std::string_view> known;
    known.reserve(entries_.size());
    for (const auto& entry : entries_) known.push_back(entry.first);
    throw Error(unknown_word(kind_, name, known));
  }

  const T& at(const Value& reference) const {
    const auto name = reference.as<std::string>();
    return *reference.blame([&] { return &at(name); });
  }

 private:
  struct Entry {
    T thing;
    std::uint32_t line;
  };

  std::string_view kind_;
  std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace keel::io
