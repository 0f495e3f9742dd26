// The readers for boats and the wind.
#pragma once

#include "io/scene/scene_data.h"

namespace keel::io {

/// [wind], which may be absent, and the [[wind.change]] and [[wind.gust]] lists in it.
void read_wind(const Value* value, SceneData& scene);

/// The keys of a [[body]] that make it a boat.
struct BoatTables {
  explicit BoatTables(Table& body);

  const Value* boat;
  std::span<const Value> propellers, rudders, keels, hydrofoils, sails, anchors;
};
void read_boat(const Value& body, const BoatTables& tables, std::span<const SceneBody> copies,
               SceneData& scene);

/// The orders that one table gives. The others stay as they are.
class BoatOrders {
 public:
  explicit BoatOrders(Table& table);

  bool empty() const { return given_ == 0; }
  /// Refuses now what would be refused in mid-run.
  void check(const Value& place, const World& world, BodyId body) const;
  void give(World& world, BodyId body) const;

 private:
  BoatControls over(BoatControls controls) const;

  int given_ = 0;
  std::optional<float> throttle_, rudder_, right_, heading_, reef_, sheet_;
  bool trims_itself_ = false;
  std::optional<Route> route_;
  std::optional<bool> anchor_down_;
  std::optional<std::uint32_t> anchor_index_;
};

/// Returns false, having read nothing, unless its body is a boat and it has orders for one.
bool read_boat_input(const Value& value, Table& table, SceneData& scene);

/// Changes the multipliers that a `water` table gives.
WaterScales read_water_scales(const Value& value, WaterScales scales = {});
/// Returns false, having read nothing, unless it has a `water` table.
bool read_water_input(Table& table, SceneData& scene);

}  // namespace keel::io
