#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "core/hash.h"
#include "keel/error.h"
#include "keel/id.h"

namespace keel {

/// The index that names nothing.
inline constexpr std::uint32_t none = 0xffff'ffff;

/// Gives out ids whose indices stay put, reusing the most recently freed first.
template <class IdType>
class Slots {
 public:
  /// Far above real use, and low enough that sums of indices cannot overflow.
  static constexpr std::size_t limit = 1 << 24;

  IdType add() {
    if (free_.empty()) {
      free_.push_back(size());
      generations_.push_back(0);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    return {index, ++generations_[index]};
  }

  /// Takes up an id that another world gave out. Its index must not be in use.
  void claim(IdType id) {
    for (; size() <= id.index; generations_.push_back(0)) free_.push_back(size());
    free_.erase(std::find(free_.rbegin(), free_.rend(), id.index).base() - 1);
    generations_[id.index] = id.generation;
  }

  void remove(std::uint32_t index) {
    ++generations_[index];
    free_.push_back(index);
  }

  /// Throws unless `more` ids can be added.
  void require_room(std::size_t more, const char* things) const {
    if (count() + more > limit) {
      throw Error("a world holds at most " + std::to_string(limit) + " " + things);
    }
  }

  /// The id's index. Throws if it is stale, calling it a `thing`.
  std::uint32_t index_of(IdType id, const char* thing) const {
    if (!contains(id)) refuse(id, thing);
    return id.index;
  }

  bool contains(IdType id) const {
    return id.index < size() && generations_[id.index] == id.generation && in_use(id.index);
  }
  bool in_use(std::uint32_t index) const { return generations_[index] % 2 == 1; }
  IdType id(std::uint32_t index) const { return {index, generations_[index]}; }
  /// One more than the highest index ever given.
  std::uint32_t size() const { return static_cast<std::uint32_t>(generations_.size()); }
  std::size_t count() const { return generations_.size() - free_.size(); }

  void hash(Hasher& hasher) const { hasher.add(generations_).add(free_); }
  /// For saves.
  auto members() { return std::tie(generations_, free_); }

 private:
  [[noreturn]] static void refuse(IdType id, const std::string& thing) {
    if (!id) throw Error("the " + thing + " id is empty");
    throw Error("the " + thing + " id is stale: that " + thing +
                " was removed, or is another world's");
  }

  std::vector<std::uint32_t> generations_;  ///< Odd while in use.
  std::vector<std::uint32_t> free_;
};

}  // namespace keel
