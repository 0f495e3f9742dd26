// A TOML document as a plain tree, whose values know where they were written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "keel/error.h"
#include "keel/math.h"

namespace keel::io {

/// Whatever finds the wrong type here throws an Error that gives the place and the key.
struct Value {
  struct List {
    std::vector<Value> items;
  };
  struct Entries {
    std::vector<Value> items;
  };
  struct Date {};

  std::variant<Date, bool, std::int64_t, double, std::string, List, Entries> data{};
  std::string key{};  ///< For an item of a list, the list's.
  std::shared_ptr<const std::filesystem::path> file{};
  std::uint32_t line = 0;

  /// Of a list.
  const std::vector<Value>& items() const;
  /// The same, for a list that must have `count` of them.
  const std::vector<Value>& items(std::size_t count) const;
  /// Of a table, in the file's order.
  const std::vector<Value>& entries() const;

  /// Any type that has a `convert`.
  template <class T>
  T as() const {
    T result{};
    convert(*this, result);
    return result;
  }

  /// "FILE:LINE: message".
  std::string located(std::string_view message) const;
  [[noreturn]] void refuse(std::string_view cause) const;
  /// Refuses with "KEY must be WANTED, not VALUE".
  [[noreturn]] void must_be(std::string_view wanted) const;

  /// Returns action(), and adds this place to any Error from it. In a table, the place is that of
  /// the key that the message starts with, as those of core/checks.h do.
  template <class Action>
  auto blame(const Action& action) const {
    try {
      return action();
    } catch (const Error& error) {
      culprit(error.what()).refuse(error.what());
    }
  }

 private:
  const Value& culprit(std::string_view message) const;
};

/// Reads a file as its root table.
Value parse_toml(const std::filesystem::path& file);

void convert(const Value& value, bool& into);
void convert(const Value& value, int& into);
void convert(const Value& value, std::uint32_t& into);
void convert(const Value& value, std::uint64_t& into);
/// A finite number, which may be written as an integer.
void convert(const Value& value, double& into);
void convert(const Value& value, float& into);
void convert(const Value& value, std::string& into);
/// Relative to the document's folder, with either kind of slash.
void convert(const Value& value, std::filesystem::path& into);
void convert(const Value& value, Quat& into);

template <class T>
void convert(const Value& value, Vector3<T>& into) {
  for (int axis = 0; axis < 3; ++axis) convert(value.items(3)[axis], into[axis]);
}

template <class T>
void convert(const Value& value, std::vector<T>& into) {
  into.clear();
  for (const Value& item : value.items()) into.push_back(item.as<T>());
}

template <class T>
void convert(const Value& value, std::optional<T>& into) {
  into = value.as<T>();
}

/// Text in quotes, as a message shows it.
std::string in_quotes(std::string_view text);

}  // namespace keel::io
