#include "io/toml/table.h"

#include <algorithm>
#include <limits>

#include "io/toml/nearest.h"

namespace keel::io {

const Value* Table::find(std::string_view key) {
  known_.emplace_back(key);
  const auto found = std::ranges::find(value_.entries(), key, &Value::key);
  return found == value_.entries().end() ? nullptr : &*found;
}

const Value* Table::require(std::string_view key) {
  const Value* value = find(key);
  if (value == nullptr && missing_.empty()) missing_ = key;
  return value;
}

std::span<const Value> Table::list(std::string_view key) {
  const Value* value = find(key);
  return value != nullptr ? value->items() : std::span<const Value>();
}

void Table::read_unbounded(std::string_view key, float& into) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  if (const Value* value = find(key)) {
    const double* number = std::get_if<double>(&value->data);
    into = number != nullptr && *number == infinity ? infinity : value->as<float>();
  }
}

bool Table::read_angle(std::string_view key, float& radians) {
  const bool in_radians = read(key, radians);
  const Value* degrees = find_in_degrees(key);
  if (degrees != nullptr) radians = static_cast<float>(degrees->as<double>() * degree);
  return in_radians || degrees != nullptr;
}

void Table::read_rotation(std::string_view key, Quat& into) {
  read(key, into);
  if (const Value* degrees = find_in_degrees(key)) {
    const DVec3 angles = degrees->as<DVec3>() * degree;
    into = degrees->blame([&] { return rotation_from_angles(angles); });
  }
}

void Table::finish() const {
  for (const Value& entry : value_.entries()) {
    if (std::ranges::find(known_, entry.key) != known_.end()) continue;
    const std::vector<std::string_view> known(known_.begin(), known_.end());
    entry.refuse(unknown_word("key", entry.key, known));
  }
  if (!missing_.empty()) value_.refuse(value_.key + " needs the key " + in_quotes(missing_));
}

std::size_t Table::index_of(const Value& word, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, word.as<std::string>());
  if (found != words.end()) return found - words.begin();
  std::string wanted;
  for (const std::string_view each : words) {
    if (!wanted.empty()) wanted += each == words.back() ? " or " : ", ";
    wanted += in_quotes(each);
  }
  word.must_be(wanted);
}

const Value* Table::find_in_degrees(std::string_view key) {
  const Value* degrees = find(std::string(key) + "_deg");
  if (degrees != nullptr && find(key) != nullptr) {
    degrees->refuse("give " + std::string(key) + " or " + degrees->key + ", not both");
  }
  return degrees;
}

}  // namespace keel::io
