#include "save/formats/floods.h"

#include "core/checks.h"

namespace keel::save {

std::vector<StoredChamber> Conversion<Interior>::to_stored(const Interior& interior) {
  Stored stored;
  for (const auto& each : interior.chambers) {
    stored.push_back({each->name, each->measures, each->blocks, each->region, each->rim});
  }
  return stored;
}

Interior Conversion<Interior>::from_stored(Stored stored) {
  std::vector<std::shared_ptr<const Chamber>> chambers;
  for (auto& [name, measures, blocks, region, rim] : stored) {
    const std::size_t triangles = measures.triangles;
    require(have_size((triangles + TriangleBlock::size - 1) / TriangleBlock::size, blocks),
            "compartments");
    for (const Vec3& point : {measures.low, measures.center, measures.high}) {
      require_within(to_double(point), 1e9, "a compartment's corner");
    }
    const auto chamber = std::make_shared<Chamber>();
    chamber->name = std::move(name);
    chamber->measures = measures;
    chamber->blocks = std::move(blocks);
    chamber->region = std::move(region);
    chamber->rim = std::move(rim);
    chamber->hash = hash_of(*chamber);
    chambers.push_back(chamber);
  }
  return *make_interior(std::move(chambers));
}

void check_flood(const FloodState& state) {
  const std::size_t count = state.pools.size();
  require(state.interior != nullptr && have_size(count, state.interior->chambers), "compartments");
  constexpr std::int64_t most = std::int64_t{1} << 62;
  std::int64_t water = 0;
  for (const FloodState::Pool& pool : state.pools) {
    require(pool.water >= 0 && pool.water <= most - water && pool.capacity >= 0, "pools");
    water += pool.water;
  }
  require(water == state.status.water, "pools");
  const auto is_place = [&](std::uint32_t index) { return index < count || index == outboard; };
  for (const auto* openings : {&state.holes, &state.doors}) {
    for (const Opening& opening : *openings) {
      require(opening.compartment < count && is_place(opening.beyond), "holes and doors");
    }
  }
  for (const Pump& pump : state.pumps) require(is_place(pump.from) && is_place(pump.to), "pumps");
}

void check_floods(const WorldState& state) {
  const FloodSet& set = state.floods;
  require(have_size(set.vessels.size(), set.floods) && rises(set.vessels, &Vessel::body),
          "vessels");
  for (const Vessel& vessel : set.vessels) require(is_live(state.body_ids, vessel.body), "vessels");
  for (const Flood& flood : set.floods) check_flood(flood.state());
}

}  // namespace keel::save
