#include "save/codec/difference.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "save/codec/archive.h"

namespace keel::save {
namespace {

template <class Number>
std::string shortest(const void* value, std::size_t size = sizeof(Number)) {
  Number number{};
  std::memcpy(&number, value, size);
  char text[32];
  return {text, std::to_chars(text, text + sizeof text, number).ptr};
}

std::string to_text(const Type& type, const void* value) {
  const bool is_wide = type.size == 8;
  if (type.code == 'f') return is_wide ? shortest<double>(value) : shortest<float>(value);
  if (type.code == 'i' && type.size >= 4) {
    return is_wide ? shortest<std::int64_t>(value) : shortest<std::int32_t>(value);
  }
  return shortest<std::uint64_t>(value, type.size);
}

std::optional<FieldDifference> in_list(const Type& type, const void* a, const void* b) {
  const std::size_t count_a = type.count(a), count_b = type.count(b), size = type.item->size;
  const void *items_a = type.items(a), *items_b = type.items(b);
  for (std::size_t i = 0; i < std::min(count_a, count_b); ++i) {
    auto found = first_difference(*type.item, at(items_a, i * size), at(items_b, i * size));
    if (!found) continue;
    found->path.insert(0, "[" + std::to_string(i) + "]");
    return found;
  }
  if (count_a == count_b) return {};
  return FieldDifference{".length", std::to_string(count_a), std::to_string(count_b)};
}

}  // namespace

std::optional<FieldDifference> first_difference(const Type& type, const void* a, const void* b) {
  if (type.is_plain && is_same(type, a, b)) return {};
  switch (type.kind) {
    case Type::Kind::number:
      return FieldDifference{"", to_text(type, a), to_text(type, b)};
    case Type::Kind::record:
      for (const auto& [name, offset, field] : type.fields) {
        auto found = first_difference(*field, at(a, offset), at(b, offset));
        if (!found) continue;
        found->path.insert(0, "." + std::string(name));
        return found;
      }
      return {};
    case Type::Kind::list:
      return in_list(type, a, b);
    case Type::Kind::shared: {
      const void *target_a = type.target(a), *target_b = type.target(b);
      if (target_a == target_b) return {};
      if (target_a == nullptr) return FieldDifference{"", "none", "one"};
      if (target_b == nullptr) return FieldDifference{"", "one", "none"};
      return first_difference(*type.item, target_a, target_b);
    }
    case Type::Kind::converted:
      return first_difference(*type.item, type.unfold(a).get(), type.unfold(b).get());
  }
  return {};
}

}  // namespace keel::save
