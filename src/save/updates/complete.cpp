// Checks an update of bodies against the client's world, before any of it is applied.
#include "core/materials.h"
#include "save/updates/body_update.h"

namespace keel::save {
namespace {

[[noreturn]] void lack(const char* thing) {
  throw Error(std::string("the update names ") + thing +
              " that this world lacks; export it with Detail::shapes");
}

Shape find_shape(const WorldState& state, std::uint64_t key) {
  for (const auto& entry : *state.shapes) {
    if (entry != nullptr && key_of(*entry) == key) return entry->shape;
  }
  lack("a shape");
}

/// The client's own is better even if one was sent, since its sister ships share it.
void find_interior(const WorldState& state, SentFlood& sent) {
  std::shared_ptr<const Interior>& interior = FloodAccess::state(sent.flood).interior;
  for (const Flood& flood : state.floods.floods) {
    if (flood.state().interior->hash != sent.interior_hash) continue;
    interior = flood.state().interior;
    break;
  }
  if (interior == nullptr) lack("compartments");
}

void check_parts(const WholeBodies& update, const SentBody& body) {
  for (const auto& [id, record, cell, shift] : body.parts) {
    require(is_claimable(id) && record.shape < update.shapes.size() &&
                record.material < update.materials.size(),
            "parts");
    const Shape& shape = *update.shapes[record.shape].shape;
    require(cell == none || cell < parts_of(shape).size(), "parts");
    require(shape.is_solid() || body.record.type != BodyType::dynamic, "parts");
  }
  require(body.assembly
              ? body.assembly->parts == body.parts.size() &&
                    (body.assembly->whole == none || body.assembly->whole < update.shapes.size())
              : body.parts.size() == 1 && body.bonds.empty(),
          "assemblies");
  for (const SentBond& bond : body.bonds) {
    require(bond.a < body.parts.size() && bond.a != bond.b &&
                (bond.b == none || bond.b < body.parts.size()),
            "bonds");
    const Cutting* const cutting =
        cutting_of(*update.shapes[body.parts[bond.a].record.shape].shape);
    require(bond.seam ? bond.join == none : cutting != nullptr && bond.join < cutting->joins.size(),
            "bonds");
  }
}

bool are_distinct(std::vector<std::uint32_t>& indices) {
  std::ranges::sort(indices);
  return rises(indices);
}

}  // namespace

void complete(WholeBodies& update, const WorldState& state) {
  for (SentShape& sent : update.shapes) {
    if (!sent.shape) sent.shape = find_shape(state, sent.key);
  }
  for (const Material& material : update.materials) check(material);
  check_fleet(update.craft);
  std::vector<std::uint32_t> bodies, parts, joints;
  for (SentBody& body : update.bodies) {
    require(is_claimable(body.id) && body.record.type <= BodyType::fixed && !body.parts.empty() &&
                body.record.material < update.materials.size() &&
                have_size(body.rider ? 1 : 0, body.rail),
            "bodies");
    check_parts(update, body);
    if (body.boat) check_outfit(*body.boat);
    if (body.flood) {
      find_interior(state, *body.flood);
      check_flood(body.flood->flood.state());
    }
    bodies.push_back(body.id.index);
    for (const SentPart& part : body.parts) parts.push_back(part.id.index);
  }
  for (const SentJoint& joint : update.joints) joints.push_back(joint.id.index);
  require(are_distinct(bodies) && are_distinct(parts) && are_distinct(joints), "ids");
  for (const auto& [id, link, record, settings, memory] : update.joints) {
    require(is_claimable(id) && record.id == id.index && link.a != link.b &&
                std::ranges::binary_search(bodies, link.a) &&
                (link.b == none || std::ranges::binary_search(bodies, link.b)),
            "joints");
  }
}

}  // namespace keel::save
