// The records that every subject uses, and the means to check what has been read.
#pragma once

#include <algorithm>

#include "core/slots.h"
#include "core/sparse.h"
#include "keel/material.h"
#include "keel/math.h"
#include "keel/motion.h"
#include "keel/save.h"
#include "save/codec/describe.h"

namespace keel::save {

// clang-format off
template <class T> KEEL_FIELDS(Vector3<T>, x, y, z)
template <class T> KEEL_FIELDS(Quaternion<T>, x, y, z, w)
template <class T> KEEL_FIELDS(Symmetric3<T>, xx, yy, zz, xy, xz, yz)
template <class T> KEEL_FIELDS(Vector6<T>, linear, angular)
template <class T> KEEL_FIELDS(Symmetric6<T>, lower)
template <class T> KEEL_FIELDS(Id<T>, index, generation)
template <class T> KEEL_FIELDS(Slots<T>, generations, free)
template <class T> KEEL_FIELDS(Sparse<T>, indices, values)
// clang-format on
KEEL_FIELDS(Pose, position, rotation)
    KEEL_FIELDS(Motion, position, velocity, rotation, spin, unused_)
        KEEL_FIELDS(Load, force, added_mass, damping)
            KEEL_FIELDS(Material, density, static_friction, dynamic_friction, restitution,
                        penetration_impulse, strength)
                KEEL_FIELDS(ContactMaterial, static_friction, dynamic_friction, restitution)
                    KEEL_FIELDS(Notes::Name, text, index, generation)
                        KEEL_FIELDS(Notes, game, names)

                            inline void require(bool holds, const char* things) {
  if (!holds) throw Error(std::string("its ") + things + " do not fit together");
}

template <class... Lists>
bool have_size(std::size_t size, const Lists&... lists) {
  return ((lists.size() == size) && ...);
}

template <class IdType>
bool is_live(const Slots<IdType>& slots, std::uint64_t index) {
  return index < slots.size() && slots.in_use(static_cast<std::uint32_t>(index));
}

template <class IdType>
bool is_claimable(IdType id) {
  return id.index < Slots<IdType>::limit && id.generation % 2 == 1;
}

/// Whether each index that is not in use is listed as free, once.
template <class IdType>
bool is_sound(Slots<IdType> slots) {
  auto [generations, free] = slots.members();
  for (const std::uint32_t index : free) {
    if (index >= generations.size() || generations[index]++ % 2 == 1) return false;
  }
  return generations.size() <= Slots<IdType>::limit &&
         std::ranges::all_of(generations, [](std::uint32_t count) { return count % 2 == 1; });
}

/// Whether some keys rise, with no two equal.
template <class List, class Key = std::identity>
bool rises(const List& list, const Key& key = {}) {
  return std::ranges::adjacent_find(list, std::ranges::greater_equal{}, key) == list.end();
}

template <class T, class IdType>
bool is_sound(const Sparse<T>& sparse, const Slots<IdType>& owners) {
  return sparse.indices.size() == sparse.values.size() && rises(sparse.indices) &&
         std::ranges::all_of(sparse.indices, [&](auto index) { return is_live(owners, index); });
}

}  // namespace keel::save
