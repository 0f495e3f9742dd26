#include "core/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace keel {

void Hasher::add_bytes(const void* bytes, std::size_t size) {
  value_ = XXH3_64bits_withSeed(bytes, size, value_);
}

}  // namespace keel
