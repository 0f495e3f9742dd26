#include "world/handover.h"

#include "world/world_impl.h"

namespace keel {
namespace {

void hand_over_joints(WorldImpl& world, const Handover& handover) {
  JointSet& joints = world.state.joints;
  for (std::size_t place = 0; place < joints.links.size(); ++place) {
    JointLink& link = joints.links[place];
    JointRecord& record = joints.records[place];
    JointSettings& settings = joints.settings[place];
    // One between two bodies that dock is left behind, and goes with the body that is removed.
    if (link.a == handover.to || link.b == handover.to) continue;
    if (link.a == handover.from && handover.goes(record.body_pivot)) {
      link.a = handover.to;
      record.body_pivot = handover.carry(record.body_pivot);
      settings.body_frame = handover.frame.rotation * settings.body_frame;
    } else if (link.b == handover.from && handover.goes(to_float(record.base_pivot))) {
      link.b = handover.to;
      record.base_pivot = to_double(handover.carry(to_float(record.base_pivot)));
      settings.base_frame = handover.frame.rotation * settings.base_frame;
    }
  }
}

void hand_over_characters(WorldImpl& world, const Handover& handover) {
  WorldState& state = world.state;
  const BodyId from = state.body_ids.id(handover.from), to = state.body_ids.id(handover.to);
  for (CharacterRecord& record : state.characters.records) {
    if (record.frame != from && record.vessel != from) continue;
    const Stance stance = BodyFrame(state, record.frame).to_world(record.local);
    const Stance aboard =
        record.frame == from ? record.local : BodyFrame(state, from).to_local(stance);
    if (!handover.goes(to_float(aboard.position))) continue;
    if (record.vessel == from) {
      record.vessel = to;
      record.vessel_gravity = rotate(handover.frame.rotation, record.vessel_gravity);
    }
    if (record.frame != from) continue;
    record.frame = to;
    record.local = BodyFrame(state, to).to_local(stance);
    record.local.velocity = to_double(rotate(handover.frame.rotation, to_float(aboard.velocity)));
  }
}

}  // namespace

void hand_over(WorldImpl& world, const Handover& handover) {
  hand_over_joints(world, handover);
  hand_over_characters(world, handover);
  hand_over_flood(world, handover);
  hand_over_fittings(world, handover);
  hand_over_craft(world, handover);
}

}  // namespace keel
