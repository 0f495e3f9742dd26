#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "keel/error.h"
#include "save/codec/archive.h"

namespace keel::save {
namespace {

using Kind = Type::Kind;

[[noreturn]] void refuse(const Column& column, const char* fault) {
  throw Error(column.path + " " + fault);
}

template <class Number>
bool is_nan(const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return std::isnan(number);
}

void read_numbers(Column& column, void* numbers, std::size_t count) {
  if (!column.is_stored || count == 0) return;
  const Type& type = *column.type;
  const std::string_view bytes = take_bytes(column.unread, count * type.size);
  for (std::size_t i = 0; i < bytes.size() && (type.code == 'f' || type.code == 'b');
       i += type.size) {
    if (type.code == 'b' && bytes[i] != 0 && bytes[i] != 1) refuse(column, "is not true or false");
    if (type.code == 'f' && (type.size == 4 ? is_nan<float> : is_nan<double>)(&bytes[i])) {
      refuse(column, "is not a number");
    }
  }
  std::memcpy(numbers, bytes.data(), bytes.size());
}

}  // namespace

Reader::Reader(const Type& type, std::string_view bytes, Naming naming)
    : root_(type, ""), allowance_(64 * std::uint64_t{bytes.size()} + (1 << 24)) {
  const auto take = [&] { return take_bytes(bytes, take_count(bytes)); };
  if (naming == Naming::by_order) {
    if (take_count(bytes) != root_.signature()) throw Error("it is from another version of Keel");
    root_.for_each([&](Column& column) {
      column.unread = take();
      column.is_stored = true;
    });
    return;
  }
  std::map<std::string_view, Column*> columns;
  root_.for_each([&](Column& column) { columns[column.path] = &column; });
  while (!bytes.empty()) {
    const std::string_view path = take(), form = take(), values = take();
    const auto found = columns.find(path);
    if (found == columns.end()) continue;
    Column& column = *found->second;
    if (form != column.form()) refuse(column, "is of another type");
    column.unread = values;
    column.is_stored = true;
  }
}

void Reader::read_whole(void* blank_value) { start(blank_value, true); }
void Reader::read_changes(void* value_before) { start(value_before, false); }

void Reader::start(void* value, bool is_whole) {
  root_.for_each([](Column& column) { column.targets_read.clear(); });
  read(root_, value, is_whole);
}

void Reader::spend(std::uint64_t count, std::size_t size) {
  if (count > allowance_ / size) throw Error("a list is longer than its contents");
  allowance_ -= count * size;
}

void Reader::read(Column& column, void* value, bool is_whole) {
  const Type& type = *column.type;
  switch (type.kind) {
    case Kind::number:
      return read_numbers(column, value, 1);
    case Kind::record:
      for (std::size_t i = 0; i < type.fields.size(); ++i) {
        Column& field = column.children[i];
        if (is_whole || (field.is_stored && take_count(field.unread) != 0)) {
          read(field, at(value, type.fields[i].offset), is_whole);
        }
      }
      return;
    case Kind::list:
      return read_list(column, value, is_whole);
    case Kind::shared:
      return read_shared(column, value, is_whole);
    case Kind::converted: {
      const std::shared_ptr<void> stored = type.unfold(nullptr);
      read(column.children[0], stored.get(), true);
      return type.fold(stored, value);
    }
  }
}

void Reader::read_list(Column& column, void* list, bool is_whole) {
  if (!column.is_stored) return;
  const Type &type = *column.type, &item = *type.item;
  const std::uint64_t count = take_count(column.unread);
  const std::uint64_t kept = is_whole ? 0 : std::min<std::uint64_t>(count, type.count(list));
  spend(count - kept, item.size);
  if (!type.resize(list, count)) refuse(column, "has the wrong length");
  void* const items = type.items(list);
  for (std::uint64_t next = 0; !is_whole;) {
    const std::uint64_t gap = take_count(column.unread);
    if (gap == 0) break;
    if (gap > kept - next) refuse(column, "has no such item");
    next += gap;
    read(column.children[0], at(items, (next - 1) * item.size), false);
  }
  if (item.kind == Kind::number) {
    return read_numbers(column.children[0], at(items, kept * item.size), count - kept);
  }
  for (std::size_t i = kept; i < count; ++i)
    read(column.children[0], at(items, i * item.size), true);
}

void Reader::read_shared(Column& column, void* pointer, bool is_whole) {
  if (!column.is_stored) return;
  const Type& type = *column.type;
  const std::uint64_t sharing = take_count(column.unread);
  if (sharing == no_target) return type.fold(nullptr, pointer);
  if (sharing >= first_known_target) {
    if (sharing - first_known_target >= column.targets_read.size()) refuse(column, "leads nowhere");
    return type.fold(column.targets_read[sharing - first_known_target], pointer);
  }
  const bool is_new = sharing == new_target;
  if (!is_new && (is_whole || type.target(pointer) == nullptr)) refuse(column, "leads nowhere");
  if (is_new) spend(1, type.item->size);
  const std::shared_ptr<void> target = type.unfold(is_new ? nullptr : pointer);
  read(column.children[0], target.get(), is_new);
  column.targets_read.push_back(target);
  type.fold(target, pointer);
}

}  // namespace keel::save
