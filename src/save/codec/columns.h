// An archive is a set of named columns, one for each field at any depth, such as
// "motions.position.x". Like values lie together and so compress well, and a reader takes the
// columns that it knows by name, whatever the layout of the writer's memory was.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "save/codec/type.h"

namespace keel::save {

static_assert(std::endian::native == std::endian::little, "Numbers are copied as they lie.");

/// One place in a type.
struct Column {
  Column(const Type& of, std::string name);

  const Type* type;
  std::string path;
  std::vector<Column> children;  ///< A record's fields, or else any item.

  std::string written;
  std::unordered_map<const void*, std::size_t> targets_written;

  std::string_view unread;
  bool is_stored = false;  ///< An older file lacks a newer field, which then keeps its default.
  std::vector<std::shared_ptr<void>> targets_read;

  /// Such as "f4" for a float. A column of one name must always have one form.
  std::string form() const;
  /// Of the names and forms of all the columns within it.
  std::uint64_t signature();

  template <class Visit>
  void for_each(const Visit& visit) {
    visit(*this);
    for (Column& child : children) child.for_each(visit);
  }
};

/// What a shared_ptr's column says of it. Higher numbers name targets that came earlier.
enum Sharing : std::uint64_t { no_target, new_target, changed_target, first_known_target };

/// Seven bits to a byte, low ones first.
void put_count(std::string& bytes, std::uint64_t count);
/// Each takes from the front, and throws Error if the bytes run out.
std::uint64_t take_count(std::string_view& bytes);
std::string_view take_bytes(std::string_view& bytes, std::uint64_t count);

}  // namespace keel::save
