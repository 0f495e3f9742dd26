// The craft of a squadron that one pass of the kernel works on.
#if defined(KEEL_FLIGHT_WING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_FLIGHT_WING_INL_H
#undef KEEL_FLIGHT_WING_INL_H
#else
#define KEEL_FLIGHT_WING_INL_H
#endif

#include "core/records-inl.h"
#include "core/scalar_math.h"
#include "flight/step.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

struct Wing {
  using Field = flight::Each<float>;

  flight::Squadron& squadron;
  flight::Sortie& sortie;
  int first;       ///< Its first slot.
  unsigned flown;  ///< A bit for each lane. The others' craft stay as they are.
  /// A craft with thrusters fills every lane, since its vectors are better spent on allocation.
  bool alone = false;

  KEEL_INLINE int slot(int lane) const { return alone ? first : first + lane; }
  KEEL_INLINE const flight::Body& body(int lane) const { return sortie.bodies[slot(lane)]; }

  template <template <class> class Record>
  KEEL_INLINE Record<Float> read(const Record<Field>& all) const {
    std::array<Float, detail::fields_of<Record<Float>>> fields;
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const float* const field = &reinterpret_cast<const Field*>(&all)[i][first];
      fields[i] = alone ? Float(*field) : load(field);
    }
    return std::bit_cast<Record<Float>>(fields);
  }

  template <template <class> class Record>
  KEEL_INLINE void write(const Record<Float>& record, Record<Field>& all) const {
    const auto each_field = [&](const auto& write_one) HWY_ATTR {
      HWY_UNROLL(16)
      for (int i = 0; i < detail::fields_of<Record<Float>>; ++i)
        write_one(reinterpret_cast<const Float*>(&record)[i],
                  &reinterpret_cast<Field*>(&all)[i][first]);
    };
    if (alone) {
      each_field([](Float value, float* field) HWY_ATTR { *field = hn::GetLane(value.raw); });
    } else if (flown == (1u << lanes) - 1) {
      each_field([](Float value, float* field) HWY_ATTR { store(value, field); });
    } else {
      const Mask mask = mask_of(flown);
      each_field([&](Float value, float* field)
                     HWY_ATTR { store(select(mask, value, load(field)), field); });
    }
  }

  /// Takes a step's fuel from each tank. Returns the share of the thrust that it was enough for.
  KEEL_INLINE Float draw_fuel(Float needed) const {
    const PerLane each(where(mask_of(flown), needed));
    PerLane had;
    for (int lane = 0; lane < lanes; ++lane)
      had[lane] = static_cast<float>(squadron.fuel[slot(lane)]);
    for (int lane = 0; lane < (alone ? 1 : lanes); ++lane) {
      const double burnt = math::min<double>(each[lane], squadron.fuel[first + lane]);
      squadron.fuel[first + lane] -= burnt;
      squadron.fuel_used[first + lane] += burnt;
    }
    if (all(needed < had.joined())) return 1.0f;
    return where(had.joined() > 0.0f, min(had.joined() / needed, 1.0f));
  }
};

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
