#include "core/targets.h"
// Highway's headers follow the choice of targets.
#include <hwy/targets.h>

#include <string>

#include "keel/error.h"

namespace keel {

bool is_supported(Simd simd) {
  // Asking the processor takes microseconds under a hypervisor, and the answer never changes.
  static const std::int64_t targets = HWY_SUPPORTED_TARGETS;
  constexpr std::int64_t built = HWY_TARGETS;
  switch (simd) {
    case Simd::sse4:
      return (targets & built & HWY_SSE4) != 0;
    case Simd::avx2:
      return (targets & built & HWY_AVX2) != 0;
    case Simd::avx512:
      return (targets & built & HWY_AVX3) != 0;
    case Simd::neon:
      return (targets & built & HWY_NEON_WITHOUT_AES) != 0;
    default:
      return true;
  }
}

Simd best_simd() {
  for (const Simd simd : {Simd::avx512, Simd::avx2, Simd::sse4, Simd::neon}) {
    if (is_supported(simd)) return simd;
  }
  return Simd::scalar;
}

std::string_view name_of(Simd simd) {
  constexpr std::string_view names[] = {"best", "scalar", "sse4", "avx2", "avx512", "neon"};
  return names[static_cast<int>(simd)];
}

Simd checked_simd(Simd simd) {
  if (!is_supported(simd)) {
    throw Error("this processor has no " + std::string(name_of(simd)) + "; its best is " +
                std::string(name_of(best_simd())));
  }
  return simd == Simd::best ? best_simd() : simd;
}

}  // namespace keel
