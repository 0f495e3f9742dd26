#pragma once

#include <memory>
#include <new>

namespace keel {

/// A list on the stack, which costs nothing to create however large its capacity.
template <class T, int Capacity>
class SmallList {
 public:
  SmallList() {}

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }
  T& operator[](int i) { return items_[i]; }
  const T& operator[](int i) const { return items_[i]; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }

  /// A full list drops the item.
  void push(const T& item) {
    if (!full()) std::construct_at(items_ + size_++, item);
  }
  /// Builds the item where it will stay, from what `make` returns. There must be room.
  template <class Make>
  void emplace(const Make& make) {
    new (items_ + size_++) T(make());
  }
  /// Keeps the items from `first` on in order. Equal ones stay as they came.
  template <class Before>
  void push_sorted(int first, const T& item, Before before) {
    push(item);
    int i = size_ - 1;
    for (; i > first && before(item, items_[i - 1]); --i) items_[i] = items_[i - 1];
    items_[i] = item;
  }
  T pop() { return items_[--size_]; }
  /// Moves the last item into the gap.
  void remove(int i) { items_[i] = items_[--size_]; }
  void clear() { size_ = 0; }

 private:
  int size_ = 0;
  union {
    T items_[Capacity];
  };
};

}  // namespace keel
