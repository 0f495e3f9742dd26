// What Keel takes from Highway's compiled library, for a cross build with one vector target.
#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>

namespace hwy {

void VQSort(std::uint64_t* HWY_RESTRICT keys, std::size_t count, SortAscending /*order*/) {
  std::sort(keys, keys + count);
}

}  // namespace hwy
