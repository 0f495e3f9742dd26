// Writes values of one type into columns and reads them back, whole or as changes.
#pragma once

#include <string>
#include <string_view>

#include "save/codec/columns.h"

namespace keel::save {

/// An archive for a peer with the same version can do without the columns' names.
enum class Naming { by_name, by_order };

class Writer {
 public:
  explicit Writer(const Type& type) : root_(type, "") {}

  /// Appends a value; with `before`, only how it differs from that.
  void write(const void* value, const void* before = nullptr);
  /// All that has been written.
  std::string bytes(Naming naming = Naming::by_name) const;

 private:
  mutable Column root_;
};

/// Throws Error for bytes that no Writer could have made.
class Reader {
 public:
  /// The bytes must outlive it.
  Reader(const Type& type, std::string_view bytes, Naming naming = Naming::by_name);

  /// Each takes the next value, and must match the way in which that was written.
  void read_whole(void* blank_value);
  void read_changes(void* value_before);

 private:
  void start(void* value, bool is_whole);
  void read(Column& column, void* value, bool is_whole);
  void read_list(Column& column, void* list, bool is_whole);
  void read_shared(Column& column, void* pointer, bool is_whole);
  void spend(std::uint64_t count, std::size_t size);

  Column root_;
  std::uint64_t allowance_;  ///< Of memory, so that a few bytes cannot ask for gigabytes.
};

std::string encode(const Type& type, const void* value, const void* before = nullptr);

/// False may also mean that two pointers lead to equal targets.
bool is_same(const Type& type, const void* a, const void* b);

}  // namespace keel::save
