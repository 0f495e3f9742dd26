#include "io/toml/value.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/checks.h"

namespace keel::io {
namespace {

/// A value as a message shows it.
struct Describe {
  std::string operator()(Value::Date) const { return "a date or time"; }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(std::int64_t number) const { return std::to_string(number); }
  std::string operator()(double number) const { return to_text(number); }
  std::string operator()(const std::string& text) const { return in_quotes(text); }
  std::string operator()(const Value::Entries&) const { return "a table"; }
  std::string operator()(const Value::List& list) const {
    return "a list of " + std::to_string(list.items.size());
  }
};

template <class T>
const T& expect(const Value& value, std::string_view wanted) {
  const T* found = std::get_if<T>(&value.data);
  if (found == nullptr) value.must_be(wanted);
  return *found;
}

std::int64_t whole_number(const Value& value) {
  if (std::holds_alternative<double>(value.data)) {
    value.refuse(value.key + " must be a whole number, written without a point or an exponent");
  }
  return expect<std::int64_t>(value, "a whole number");
}

}  // namespace

const std::vector<Value>& Value::items() const {
  if (std::holds_alternative<Entries>(data)) must_be("a list (a list of tables is in [[ ]])");
  return expect<List>(*this, "a list").items;
}

const std::vector<Value>& Value::items(std::size_t count) const {
  const List* list = std::get_if<List>(&data);
  if (list == nullptr || list->items.size() != count) must_be("a list of " + std::to_string(count));
  return list->items;
}

const std::vector<Value>& Value::entries() const { return expect<Entries>(*this, "a table").items; }

std::string Value::located(std::string_view message) const {
  return file->string() + ":" + std::to_string(line) + ": " + std::string(message);
}

void Value::refuse(std::string_view cause) const { throw Error(located(cause)); }

void Value::must_be(std::string_view wanted) const {
  refuse(key + " must be " + std::string(wanted) + ", not " + std::visit(Describe{}, data));
}

const Value& Value::culprit(std::string_view message) const {
  const Entries* table = std::get_if<Entries>(&data);
  if (table == nullptr) return *this;
  const std::string word(message.substr(0, message.find(' ')));
  for (const Value& entry : table->items) {
    if (entry.key == word || entry.key == word + "_deg") return entry;
    if (const Value& inner = entry.culprit(message); &inner != &entry) return inner;
  }
  return *this;
}

void convert(const Value& value, bool& into) { into = expect<bool>(value, "true or false"); }

void convert(const Value& value, int& into) {
  const std::int64_t number = whole_number(value);
  into = static_cast<int>(number);
  if (into != number) value.must_be("smaller");
}

void convert(const Value& value, std::uint32_t& into) {
  const auto number = value.as<std::uint64_t>();
  into = static_cast<std::uint32_t>(number);
  if (into != number) value.must_be("within 32 bits");
}

void convert(const Value& value, std::uint64_t& into) {
  const std::int64_t number = whole_number(value);
  if (number < 0) value.must_be("zero or more");
  into = static_cast<std::uint64_t>(number);
}

void convert(const Value& value, double& into) {
  const std::int64_t* whole = std::get_if<std::int64_t>(&value.data);
  into = whole != nullptr ? static_cast<double>(*whole) : expect<double>(value, "a number");
  if (!std::isfinite(into)) value.must_be("finite");
}

void convert(const Value& value, float& into) {
  const double number = value.as<double>();
  if (std::abs(number) > std::numeric_limits<float>::max()) value.must_be("within ±3.4e+38");
  into = static_cast<float>(number);
}

void convert(const Value& value, std::string& into) {
  into = expect<std::string>(value, "text in quotes");
}

void convert(const Value& value, std::filesystem::path& into) {
  std::string text = value.as<std::string>();
  // TOML has already read "ships\tug.obj" as holding a tab.
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) {
    value.refuse(value.key + " has a backslash in double quotes; write / or use single quotes");
  }
  std::ranges::replace(text, '\\', '/');
  into = value.file->parent_path() / std::u8string(text.begin(), text.end());
}

void convert(const Value& value, Quat& into) {
  const std::vector<Value>& parts = value.items(4);
  into = {parts[0].as<float>(), parts[1].as<float>(), parts[2].as<float>(), parts[3].as<float>()};
}

std::string in_quotes(std::string_view text) { return '"' + std::string(text) + '"'; }

}  // namespace keel::io
