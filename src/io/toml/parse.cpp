// The one file that compiles toml++.
#include <toml++/toml.h>

#include <algorithm>

#include "io/toml/value.h"
#include "keel/files.h"

namespace keel::io {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_megabytes = 64;

Value to_value(const toml::node& node, std::string_view key,
               const std::shared_ptr<const fs::path>& file) {
  Value value{.key = std::string(key), .file = file, .line = node.source().begin.line};
  node.visit([&]<class Node>(const Node& found) {
    if constexpr (toml::is_table<Node>) {
      auto& entries = value.data.emplace<Value::Entries>().items;
      entries.reserve(found.size());
      for (const auto& [name, entry] : found) entries.push_back(to_value(entry, name, file));
      std::ranges::stable_sort(entries, {}, &Value::line);
    } else if constexpr (toml::is_array<Node>) {
      auto& items = value.data.emplace<Value::List>().items;
      items.reserve(found.size());
      for (const toml::node& item : found) items.push_back(to_value(item, key, file));
    } else if constexpr (!toml::is_chronological<Node>) {
      value.data = found.get();
    }
  });
  return value;
}

}  // namespace

Value parse_toml(const fs::path& file) {
  const auto shared_file = std::make_shared<const fs::path>(file);
  try {
    return to_value(toml::parse(read_file(file, max_megabytes)), "", shared_file);
  } catch (const toml::parse_error& error) {
    std::string cause(error.description());
    if (cause.find("escape sequence") != std::string::npos) {
      cause += "; in a path, write / or use single quotes";
    }
    Value{.file = shared_file, .line = error.source().begin.line}.refuse(cause);
  }
}

}  // namespace keel::io
