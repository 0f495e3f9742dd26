#include "save/codec/columns.h"

#include <utility>

#include "core/hash.h"
#include "keel/error.h"

namespace keel::save {

Column::Column(const Type& of, std::string name) : type(&of), path(std::move(name)) {
  for (const Type::Field& field : of.fields) {
    children.emplace_back(*field.type, (path.empty() ? "" : path + ".") + std::string(field.name));
  }
  if (of.item == nullptr) return;
  const bool listed = of.kind == Type::Kind::list, shared = of.kind == Type::Kind::shared;
  children.emplace_back(*of.item, path + (listed ? "[]" : shared ? "*" : "'"));
}

std::string Column::form() const {
  return type->kind == Type::Kind::number ? type->code + std::to_string(type->size) : "";
}

std::uint64_t Column::signature() {
  Hasher hasher;
  for_each([&](const Column& column) {
    hasher.add_bytes(column.path.data(), column.path.size());
    hasher.add(std::uint64_t{column.type->kind == Type::Kind::number ? column.type->size : 0});
  });
  return hasher.value() >> 36;
}

void put_count(std::string& bytes, std::uint64_t count) {
  for (; count >= 0x80; count >>= 7) bytes.push_back(static_cast<char>(count | 0x80));
  bytes.push_back(static_cast<char>(count));
}

std::uint64_t take_count(std::string_view& bytes) {
  std::uint64_t count = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(take_bytes(bytes, 1)[0]);
    count |= std::uint64_t{byte & 0x7fu} << shift;
    if (byte < 0x80) return count;
  }
  throw Error("a count is too large");
}

std::string_view take_bytes(std::string_view& bytes, std::uint64_t count) {
  if (count > bytes.size()) throw Error("a column ends too soon");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

}  // namespace keel::save
