#include "support/allocations.h"

#include <cstdlib>
#include <new>

namespace keel {
namespace {

thread_local std::size_t allocations = 0;

}  // namespace

std::size_t allocation_count() { return allocations; }

}  // namespace keel

#ifndef __SANITIZE_ADDRESS__
void* operator new(std::size_t size) {
  ++keel::allocations;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
#endif
