#include "core/float_mode.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#elif defined(_M_ARM64)
#include <intrin.h>
#endif

namespace keel {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
constexpr std::uint64_t standard = 0x1f80;
constexpr std::uint64_t status_flags = 0x3f;
std::uint64_t read_mode() { return _mm_getcsr() & ~status_flags; }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(_M_ARM64)
constexpr std::uint64_t standard = 0;
std::uint64_t read_mode() { return _ReadStatusReg(ARM64_FPCR); }
void write_mode(std::uint64_t mode) { _WriteStatusReg(ARM64_FPCR, mode); }
#elif defined(__aarch64__)
constexpr std::uint64_t standard = 0;
std::uint64_t read_mode() {
  std::uint64_t mode;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void write_mode(std::uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
#else
#error "Keel supports x86-64 and 64-bit Arm."
#endif

}  // namespace

FloatMode::FloatMode() : saved_(read_mode()) {
  if (saved_ != standard) write_mode(standard);
}

FloatMode::~FloatMode() {
  if (saved_ != standard) write_mode(saved_);
}

}  // namespace keel
