#include <algorithm>
#include <cstring>

#include "save/codec/archive.h"

namespace keel::save {
namespace {

using Kind = Type::Kind;

void write_value(Column& column, const void* value, const void* before);

/// Its length; then each changed item, after its distance from the last; a zero; and the new items.
void write_list(Column& column, const void* list, const void* before) {
  const Type &type = *column.type, &item = *type.item;
  const std::size_t count = type.count(list);
  const void* const items = type.items(list);
  put_count(column.written, count);
  std::size_t kept = 0;
  if (before != nullptr) {
    kept = std::min(count, type.count(before));
    const void* const old_items = type.items(before);
    for (std::size_t i = 0, next = 0; i < kept; ++i) {
      const void *now = at(items, i * item.size), *then = at(old_items, i * item.size);
      if (is_same(item, now, then)) continue;
      put_count(column.written, i + 1 - next);
      next = i + 1;
      write_value(column.children[0], now, then);
    }
    put_count(column.written, 0);
  }
  if (item.kind == Kind::number && count > kept) {
    column.children[0].written.append(static_cast<char*>(at(items, kept * item.size)),
                                      (count - kept) * item.size);
    return;
  }
  for (std::size_t i = kept; i < count; ++i) {
    write_value(column.children[0], at(items, i * item.size), nullptr);
  }
}

void write_shared(Column& column, const void* pointer, const void* before) {
  const void* const target = column.type->target(pointer);
  if (target == nullptr) return put_count(column.written, no_target);
  auto& known = column.targets_written;
  const auto [entry, is_new] = known.try_emplace(target, known.size());
  if (!is_new) return put_count(column.written, first_known_target + entry->second);
  const void* const old_target = before != nullptr ? column.type->target(before) : nullptr;
  put_count(column.written, old_target != nullptr ? changed_target : new_target);
  write_value(column.children[0], target, old_target);
}

void write_value(Column& column, const void* value, const void* before) {
  const Type& type = *column.type;
  switch (type.kind) {
    case Kind::number:
      column.written.append(static_cast<const char*>(value), type.size);
      return;
    case Kind::record:
      for (std::size_t i = 0; i < type.fields.size(); ++i) {
        const auto& [name, offset, field] = type.fields[i];
        const void* const then = before != nullptr ? at(before, offset) : nullptr;
        const bool changed = then == nullptr || !is_same(*field, at(value, offset), then);
        if (then != nullptr) put_count(column.children[i].written, changed ? 1 : 0);
        if (changed) write_value(column.children[i], at(value, offset), then);
      }
      return;
    case Kind::list:
      return write_list(column, value, before);
    case Kind::shared:
      return write_shared(column, value, before);
    case Kind::converted:
      return write_value(column.children[0], type.unfold(value).get(), nullptr);
  }
}

}  // namespace

void Writer::write(const void* value, const void* before) {
  root_.for_each([](Column& column) { column.targets_written.clear(); });
  write_value(root_, value, before);
}

std::string Writer::bytes(Naming naming) const {
  std::string bytes;
  const auto put = [&](const std::string& text) {
    put_count(bytes, text.size());
    bytes += text;
  };
  if (naming == Naming::by_order) put_count(bytes, root_.signature());
  root_.for_each([&](const Column& column) {
    if (naming == Naming::by_name) {
      if (column.written.empty()) return;
      put(column.path);
      put(column.form());
    }
    put(column.written);
  });
  return bytes;
}

std::string encode(const Type& type, const void* value, const void* before) {
  Writer writer(type);
  writer.write(value, before);
  return writer.bytes();
}

bool is_same(const Type& type, const void* a, const void* b) {
  if (type.is_plain) return std::memcmp(a, b, type.size) == 0;
  if (type.target != nullptr) return type.target(a) == type.target(b);
  if (type.kind == Kind::converted) {
    return is_same(*type.item, type.unfold(a).get(), type.unfold(b).get());
  }
  if (type.kind == Kind::record) {
    return std::ranges::all_of(type.fields, [&](const Type::Field& field) {
      return is_same(*field.type, at(a, field.offset), at(b, field.offset));
    });
  }
  const std::size_t count = type.count(a), size = type.item->size;
  if (count != type.count(b)) return false;
  const void *items_a = type.items(a), *items_b = type.items(b);
  if (type.item->is_plain) return count == 0 || std::memcmp(items_a, items_b, count * size) == 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_same(*type.item, at(items_a, i * size), at(items_b, i * size))) return false;
  }
  return true;
}

}  // namespace keel::save
