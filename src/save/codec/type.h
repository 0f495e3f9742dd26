// Describes a C++ type at run time, so that one writer, one reader and one comparer serve them all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace keel::save {

struct Type {
  enum class Kind {
    number,
    record,
    list,      ///< A vector, a string, an array or an optional.
    shared,    ///< A shared_ptr. What several share is stored once.
    converted  ///< Stored as a value of another type, and always whole.
  };

  struct Field {
    std::string_view name;
    std::size_t offset;
    const Type* type;
  };

  Kind kind = Kind::number;
  std::size_t size = 0;
  bool is_plain = false;  ///< Equal bytes mean equal values.
  char code = 0;          ///< Of a number: 'b'ool, 'u'nsigned, 'i'nteger or 'f'loat.
  std::vector<Field> fields{};
  const Type* item = nullptr;  ///< What is listed, shared or stored.

  // Of a list. `resize` returns false for a length that it cannot have.
  std::size_t (*count)(const void* list) = nullptr;
  void* (*items)(const void* list) = nullptr;
  bool (*resize)(void* list, std::size_t count) = nullptr;

  // Of a shared or a converted value.
  /// What a pointer leads to. A converted pointer has it too, to spare comparing the targets.
  const void* (*target)(const void* pointer) = nullptr;
  /// A new item that equals the value's, or a blank one if there is no value.
  std::shared_ptr<void> (*unfold)(const void* value) = nullptr;
  /// Makes the value from an item. Throws Error if that is invalid.
  void (*fold)(const std::shared_ptr<void>& item, void* value) = nullptr;
};

inline void* at(const void* base, std::size_t offset) {
  return const_cast<char*>(static_cast<const char*>(base)) + offset;
}

}  // namespace keel::save
