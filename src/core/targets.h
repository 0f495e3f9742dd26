// Chooses the vector targets that kernels are compiled for, and picks among them at run time.
// Include it before any of Highway's headers.
#pragma once

// Highway's emulated vectors, which are its fallback under Clang and MSVC, divide by zero to give
// zero. This has every compiler fall back to the single lane, which follows IEEE 754.
#define HWY_BROKEN_EMU128 1

// The targets that Simd names and no others, since each one costs build time.
#ifndef KEEL_SKIPPED_TARGETS
#define KEEL_SKIPPED_TARGETS 0
#endif
#define HWY_DISABLED_TARGETS \
  (~(HWY_SCALAR | HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | HWY_NEON_WITHOUT_AES) | (KEEL_SKIPPED_TARGETS))

#include "keel/execution.h"

namespace keel {

/// One function, compiled for each target. Those that this build lacks are null.
template <class Function>
struct Kernel {
  Function* scalar;
  Function* sse4;
  Function* avx2;
  Function* avx512;
  Function* neon;

  Function* operator[](Simd simd) const {
    if (simd == Simd::best) simd = best_simd();
    Function* const chosen = simd == Simd::sse4     ? sse4
                             : simd == Simd::avx2   ? avx2
                             : simd == Simd::avx512 ? avx512
                             : simd == Simd::neon   ? neon
                                                    : nullptr;
    return chosen != nullptr ? chosen : scalar;
  }
};

/// Throws if this processor cannot run `simd`; else returns it, with Simd::best resolved.
Simd checked_simd(Simd simd);

}  // namespace keel

/// Gathers the per-target copies of a function. Use it under `#if HWY_ONCE`.
#define KEEL_KERNEL(name)                                                    \
  ::keel::Kernel<decltype(HWY_STATIC_DISPATCH(name))> {                      \
    HWY_CHOOSE_FALLBACK(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name), \
        HWY_CHOOSE_AVX3(name), HWY_CHOOSE_NEON_WITHOUT_AES(name)             \
  }
