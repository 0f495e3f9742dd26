#include "world/state.h"

#include "water/weather.h"

namespace keel {

static_assert(sizeof(BodyRecord) == 64 && sizeof(PartRecord) == 56 && sizeof(Motion) == 80 &&
                  sizeof(Pose) == 40,
              "Padding would make the hash differ from run to run.");

std::uint64_t WorldState::hash() const {
  Hasher hasher;
  hasher.add(rules).add(time).add(gravity).add(weather != nullptr ? weather->hash : 0);
  waves.hash(hasher);
  shape_ids.hash(hasher);
  for (const auto& prepared : *shapes) hasher.add(prepared != nullptr ? prepared->hash : 0);
  hasher.add(materials);
  body_ids.hash(hasher);
  hasher.add(bodies).add(motions).add(previous).add(inertials).add(damping).add(applied);
  hasher.add(accelerations).add(dynamic).add(kinematic);
  part_ids.hash(hasher);
  hasher.add(parts).add(hull_memories).add(water_loads);
  hasher.add(next_hulls).add(free_hulls).add(first_hulls);
  hasher.add(point_gravity).add(material_pairs).add(rests);
  hasher.add(pairs).add(contacts).add(dormant_pairs).add(dormant_contacts);
  hasher.add(disturbed).add(departed);
  own_gravity.hash(hasher);
  water_scales.hash(hasher);
  mass_shifts.hash(hasher);
  joints.hash(hasher);
  characters.hash(hasher);
  craft.hash(hasher);
  rails.hash(hasher);
  floods.hash(hasher);
  boats.hash(hasher);
  damage.hash(hasher);
  hasher.add(timed_forces);
  return hasher.value();
}

}  // namespace keel
