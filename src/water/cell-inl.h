// A SeaCell's eight fields as one vector. The transform and the spline treat all eight alike, so
// neither needs a shuffle, and a tap is one load.
#if defined(KEEL_WATER_CELL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_WATER_CELL_INL_H
#undef KEEL_WATER_CELL_INL_H
#else
#define KEEL_WATER_CELL_INL_H
#endif

#include "core/records-inl.h"
#include "keel/sea.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

struct alignas(SeaCell) Cell {
  using Tag = hn::CappedTag<float, 8>;
  static constexpr int width = static_cast<int>(hn::MaxLanes(Tag())), pieces = 8 / width;

  hn::Vec<Tag> piece[pieces];
};

KEEL_INLINE Cell load(const SeaCell& source) {
  Cell cell;
  for (int i = 0; i < Cell::pieces; ++i) {
    cell.piece[i] =
        hn::Load(Cell::Tag(), reinterpret_cast<const float*>(&source) + i * Cell::width);
  }
  return cell;
}
KEEL_INLINE void store(const Cell& cell, SeaCell& target) {
  for (int i = 0; i < Cell::pieces; ++i) {
    hn::Store(cell.piece[i], Cell::Tag(), reinterpret_cast<float*>(&target) + i * Cell::width);
  }
}
KEEL_INLINE Cell operator+(Cell a, const Cell& b) {
  for (int i = 0; i < Cell::pieces; ++i) a.piece[i] = hn::Add(a.piece[i], b.piece[i]);
  return a;
}
KEEL_INLINE Cell operator-(Cell a, const Cell& b) {
  for (int i = 0; i < Cell::pieces; ++i) a.piece[i] = hn::Sub(a.piece[i], b.piece[i]);
  return a;
}
KEEL_INLINE Cell operator*(Cell a, float k) {
  for (auto& piece : a.piece) piece = hn::Mul(piece, hn::Set(Cell::Tag(), k));
  return a;
}

/// The other way about: one SeaCell in each lane.
struct CellLanes {
  Float height, shift_x, shift_z, slope_x, slope_z;
  Float velocity_x, velocity_y, velocity_z;

  KEEL_INLINE void scale(Float k) {
    *this = {height * k,  shift_x * k,    shift_z * k,    slope_x * k,
             slope_z * k, velocity_x * k, velocity_y * k, velocity_z * k};
  }
};

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
