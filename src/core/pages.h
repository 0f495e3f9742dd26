#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace keel {

/// A copy of an array that seldom changes, in pages that it shares with the copy before it.
template <class T>
class Pages {
 public:
  using Page = std::vector<T>;
  /// The pages of the last copy, for as long as any copy has them.
  using Memory = std::vector<std::weak_ptr<const Page>>;

  void copy_from(const std::vector<T>& array, Memory& last) {
    const std::size_t count = (array.size() + page_size - 1) / page_size;
    pages_.resize(count);
    last.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      const auto rest = std::span(array).subspan(i * page_size);
      const auto items = rest.first(std::min(rest.size(), page_size));
      pages_[i] = last[i].lock();
      if (pages_[i] != nullptr && are_same(*pages_[i], items)) continue;
      last[i] = pages_[i] = std::make_shared<const Page>(items.begin(), items.end());
    }
  }

  void copy_to(std::vector<T>& array, Memory& last) const {
    array.resize(pages_.empty() ? 0 : (pages_.size() - 1) * page_size + pages_.back()->size());
    for (std::size_t i = 0; i < pages_.size(); ++i) {
      std::ranges::copy(*pages_[i], array.begin() + static_cast<std::ptrdiff_t>(i * page_size));
    }
    last.assign(pages_.begin(), pages_.end());
  }

 private:
  static constexpr std::size_t page_size = 16384 / sizeof(T);

  static bool are_same(std::span<const T> a, std::span<const T> b) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
    } else {
      return std::ranges::equal(a, b);
    }
  }

  std::vector<std::shared_ptr<const Page>> pages_;
};

}  // namespace keel
