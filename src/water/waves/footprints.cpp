// Has each body feel wakes and rings once, however many hulls it has.
#include "core/arrays.h"
#include "keel/water.h"
#include "water/hull_data.h"
#include "water/waves/listening.h"
#include "water/waves/making.h"

namespace keel {

void Hydrodynamics::find_washes(const SeaField& field, std::span<const Motion> motions,
                                std::span<const HullPart> parts, const Execution& execution) {
  // Sums are by volume and from the centre of mass, and the last loop makes means of them.
  slots_.assign(motions.size(), no_body);
  footprints_.clear();
  volumes_.clear();
  for (const HullPart& part : parts) {
    if (part.hull == nullptr) continue;
    const HullData& hull = part.hull->data();
    const Quat& rotation = motions[part.body].rotation;
    const Vec3 arm = rotate(rotation, part.position + rotate(part.rotation, hull.centroid));
    const Sym3 spread = rotate(to_matrix(rotation * part.rotation), hull.spread);
    const float half_height = square_root(3 * math::max(spread.yy, 0.0f));
    std::uint32_t& slot = slots_[part.body];
    if (slot == no_body) {
      slot = static_cast<std::uint32_t>(footprints_.size());
      footprints_.push_back({.body = part.body, .below = -deepest, .above = -deepest});
      volumes_.push_back(0);
    }
    Footprint& print = footprints_[slot];
    volumes_[slot] += hull.volume;
    print.center += to_double(arm * hull.volume);
    print.xx += (spread.xx + arm.x * arm.x) * hull.volume;
    print.xz += (spread.xz + arm.x * arm.z) * hull.volume;
    print.zz += (spread.zz + arm.z * arm.z) * hull.volume;
    print.below = math::max(print.below, half_height - arm.y);
    print.above = math::max(print.above, half_height + arm.y);
  }
  for (std::size_t slot = 0; slot < footprints_.size(); ++slot) {
    Footprint& print = footprints_[slot];
    const float share = 1 / volumes_[slot];
    const Vec3 center = to_float(print.center) * share;
    print = {print.body,
             motions[print.body].position + to_double(center),
             math::max(print.xx * share - center.x * center.x, 0.0f),
             print.xz * share - center.x * center.z,
             math::max(print.zz * share - center.z * center.z, 0.0f),
             print.below + center.y,
             print.above - center.y};
  }
  fit(washes_, footprints_.size());
  feel_waves(field, footprints_, washes_, execution);
  for (std::size_t slot = 0; slot < footprints_.size(); ++slot) {
    const DVec3 to_mass = motions[footprints_[slot].body].position - footprints_[slot].center;
    washes_[slot] = wash_at(washes_[slot], to_float(to_mass));
  }
}

Wash Hydrodynamics::wash(std::uint32_t body) const {
  return body < slots_.size() && slots_[body] != no_body ? washes_[slots_[body]] : Wash{};
}

}  // namespace keel
