// The header, checksum and compression about an archive. docs/saves.md gives the layout.
#pragma once

#include <string>
#include <string_view>

#include "keel/error.h"
#include "keel/save.h"
#include "save/codec/archive.h"
#include "save/codec/describe.h"

namespace keel::save {

std::string compress(std::string_view bytes);
std::string decompress(std::string_view bytes);

std::string seal(Contents contents, std::string_view archive);
/// Returns the archive. Throws Error with the reason, in words that follow a file's name.
std::string unseal(Contents contents, std::string_view bytes);

/// Calls `read`, and says that any fault which it finds lies in the contents.
template <class Read>
auto blaming_contents(const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Error(std::string("its contents are invalid: ") + error.what());
  }
}

inline Naming naming_of(Contents contents) {
  return contents >= Contents::bodies ? Naming::by_order : Naming::by_name;
}

template <class T>
std::string sealed(Contents contents, const T& value) {
  Writer writer(type_of<T>());
  writer.write(&value);
  return seal(contents, writer.bytes(naming_of(contents)));
}

template <class T>
T unsealed(Contents contents, std::string_view bytes) {
  const std::string archive = unseal(contents, bytes);
  T value = blank<T>();
  blaming_contents([&] { Reader(type_of<T>(), archive, naming_of(contents)).read_whole(&value); });
  return value;
}

}  // namespace keel::save
