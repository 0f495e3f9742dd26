// Updates of bodies, to and from bytes.
#include "keel/updates.h"
#include "save/codec/envelope.h"
#include "save/updates/body_update.h"
#include "world/world_impl.h"

namespace keel {

std::string export_bodies(const World& world, std::span<const BodyId> bodies, Detail detail) {
  const FloatMode mode;
  save::MovedBodies update{world.time()};
  if (detail == Detail::motion) {
    for (const BodyId id : bodies) {
      update.moves.push_back({id, world.pose(id), world.velocity(id), world.spin(id)});
    }
  } else {
    const auto wholes =
        save::gather(WorldAccess::impl(world).state, bodies, detail == Detail::shapes);
    save::Writer writer(save::type_of<save::WholeBodies>());
    writer.write(&wholes);
    update.wholes = writer.bytes(save::Naming::by_order);
  }
  return save::sealed(Contents::bodies, update);
}

Applied<BodyId> apply_bodies(World& world, std::string_view bytes) {
  const FloatMode mode;
  WorldImpl& impl = WorldAccess::impl(world);
  WorldState& state = impl.state;
  const auto update = save::unsealed<save::MovedBodies>(Contents::bodies, bytes);
  Applied<BodyId> applied{update.time};
  if (!update.wholes.empty()) {
    save::WholeBodies wholes;
    save::blaming_contents([&] {
      save::Reader(save::type_of<save::WholeBodies>(), update.wholes, save::Naming::by_order)
          .read_whole(&wholes);
    });
    save::complete(wholes, state);
    save::lay_over(wholes, world, applied.added, applied.ousted);
  }
  for (const auto& [id, pose, velocity, spin] : update.moves) {
    if (!world.contains(id) || world.has_rail(id)) continue;
    // Unlike a teleport, a correction leaves the water's and the autopilot's memories alone.
    const DVec3 center = to_world(pose, state.record(id).center_of_mass);
    state.motion(id) = {center, velocity, pose.rotation, spin};
    state.previous[id.index] = {center, pose.rotation};
    impl.disturb(id.index);
  }
  return applied;
}

}  // namespace keel
