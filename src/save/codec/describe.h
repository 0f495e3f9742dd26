// Makes the Type of anything built from numbers, standard containers and listed records.
#pragma once

#include <array>
#include <chrono>
#include <concepts>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "save/codec/type.h"

/// Names every member of a record, in order; it does not compile if one is left out. The names are
/// the file format, and stay when a member is renamed. One that ends in _ follows from the rest,
/// and is not stored. A class with private members gives them from `members()`.
#define KEEL_FIELDS(Record, ...)                             \
  inline auto fields_of(::keel::save::Tag, Record& whole_) { \
    auto&& [__VA_ARGS__] = ::keel::save::opened(whole_);     \
    return ::keel::save::named<#__VA_ARGS__>(__VA_ARGS__);   \
  }

namespace keel::save {

/// Lets a template find the overloads in this namespace that are declared after it.
struct Tag {};

/// Specialise it for a type that has no default.
template <class T>
T blank() {
  return T{};
}

/// Specialise it, with a `Stored` type and functions `to_stored` and `from_stored`, for a type that
/// is cheaper or safer to make again than to store.
template <class T>
struct Conversion;

template <class T>
const Type& type_of();

template <class Record>
decltype(auto) opened(Record& record) {
  if constexpr (requires { record.members(); }) {
    return record.members();
  } else {
    return record;
  }
}

template <std::size_t Size>
struct NameList {
  char text[Size]{};

  constexpr NameList(const char (&list)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) text[i] = list[i];
  }
  constexpr std::string_view operator[](std::size_t index) const {
    std::size_t first = 0, last = 0;
    for (; index > 0; ++first) index -= text[first] == ' ' ? 1 : 0;
    for (last = first; text[last] != ',' && text[last] != 0;) ++last;
    return {text + first, last - first};
  }
};

/// The fields, with their addresses in place of offsets.
template <NameList Names, class... Members>
std::vector<Type::Field> named(Members&... members) {
  std::vector<Type::Field> fields;
  const auto add = [&]<std::size_t Index, class Member>(Member& member) {
    if constexpr (!Names[Index].ends_with('_')) {
      fields.push_back(
          {Names[Index], reinterpret_cast<std::uintptr_t>(&member), &type_of<Member>()});
    }
  };
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (add.template operator()<Index>(members), ...);
  }(std::index_sequence_for<Members...>{});
  return fields;
}

template <class T>
  requires std::is_arithmetic_v<T> || std::is_enum_v<T>
Type describe(Tag, T*) {
  // A plain char is signed on some machines only.
  constexpr bool has_sign = std::is_signed_v<T> && !std::same_as<T, char>;
  return {.code = std::same_as<T, bool>    ? 'b'
                  : std::floating_point<T> ? 'f'
                  : has_sign               ? 'i'
                                           : 'u'};
}

template <class Count, class Period>
Type describe(Tag, std::chrono::duration<Count, Period>*) {
  return type_of<Count>();
}

template <class List>
  requires requires(List& list) { std::data(list), std::size(list); }
Type describe(Tag, List*) {
  using Item = std::remove_pointer_t<decltype(std::data(std::declval<List&>()))>;
  return {
      .kind = Type::Kind::list,
      .item = &type_of<Item>(),
      .count = [](const void* list) { return std::size(*static_cast<const List*>(list)); },
      .items = [](const void* list) { return at(std::data(*static_cast<const List*>(list)), 0); },
      .resize =
          [](void* value, std::size_t count) {
            List& list = *static_cast<List*>(value);
            if constexpr (requires { list.clear(); }) {
              list.erase(list.begin() + std::min(count, list.size()), list.end());
              list.reserve(count);
              while (list.size() < count) list.push_back(blank<Item>());
            }
            return std::size(list) == count;
          }};
}

/// For an optional or a unique_ptr, which are lists of at most one.
template <class Holder, auto Fill>
Type describe_holder() {
  using Item = std::remove_reference_t<decltype(*std::declval<Holder&>())>;
  return {.kind = Type::Kind::list,
          .item = &type_of<Item>(),
          .count = [](const void* holder) -> std::size_t {
            return *static_cast<const Holder*>(holder) ? 1 : 0;
          },
          .items =
              [](const void* value) {
                const Holder& holder = *static_cast<const Holder*>(value);
                return holder ? at(&*holder, 0) : nullptr;
              },
          .resize =
              [](void* value, std::size_t count) {
                Holder& holder = *static_cast<Holder*>(value);
                if (count == 0) holder.reset();
                if (count == 1 && !holder) holder = Fill();
                return count <= 1;
              }};
}

template <class T>
Type describe(Tag, std::optional<T>*) {
  return describe_holder<std::optional<T>, blank<T>>();
}

template <class T>
std::unique_ptr<T> blank_on_heap() {
  return std::make_unique<T>(blank<T>());
}

template <class T>
Type describe(Tag, std::unique_ptr<T>*) {
  return describe_holder<std::unique_ptr<T>, blank_on_heap<T>>();
}

template <class T>
Type describe(Tag, std::shared_ptr<T>*) {
  using Item = std::remove_const_t<T>;
  using Pointer = std::shared_ptr<T>;
  return {.kind = Type::Kind::shared,
          .item = &type_of<Item>(),
          .unfold = [](const void* value) -> std::shared_ptr<void> {
            if (value == nullptr) return std::make_shared<Item>(blank<Item>());
            return std::make_shared<Item>(**static_cast<const Pointer*>(value));
          },
          .fold =
              [](const std::shared_ptr<void>& item, void* value) {
                *static_cast<Pointer*>(value) = std::static_pointer_cast<Item>(item);
              }};
}

template <class T>
Type describe_conversion() {
  using Stored = typename Conversion<T>::Stored;
  return {
      .kind = Type::Kind::converted,
      .item = &type_of<Stored>(),
      .unfold = [](const void* value) -> std::shared_ptr<void> {
        if (value == nullptr) return std::make_shared<Stored>(blank<Stored>());
        return std::make_shared<Stored>(Conversion<T>::to_stored(*static_cast<const T*>(value)));
      },
      .fold =
          [](const std::shared_ptr<void>& item, void* value) {
            *static_cast<T*>(value) =
                Conversion<T>::from_stored(std::move(*static_cast<Stored*>(item.get())));
          }};
}

template <class Record>
  requires requires(Tag tag, Record& record) { fields_of(tag, record); }
Type describe(Tag tag, Record*) {
  Record record = blank<Record>();
  Type type{.kind = Type::Kind::record, .fields = fields_of(tag, record)};
  for (Type::Field& field : type.fields) field.offset -= reinterpret_cast<std::uintptr_t>(&record);
  return type;
}

template <class T>
const Type& type_of() {
  static const Type type = [] {
    Type result;
    if constexpr (requires { typename Conversion<T>::Stored; }) {
      result = describe_conversion<T>();
    } else {
      result = describe(Tag{}, static_cast<T*>(nullptr));
    }
    if constexpr (requires(T pointer) { pointer.use_count(); }) {
      result.target = [](const void* pointer) -> const void* {
        return static_cast<const T*>(pointer)->get();
      };
    }
    result.size = sizeof(T);
    result.is_plain = std::is_trivially_copyable_v<T>;
    return result;
  }();
  return type;
}

}  // namespace keel::save
