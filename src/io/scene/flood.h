// [[body.compartment]] and what goes with it.
#pragma once

#include "io/scene/scene_data.h"

namespace keel::io {

/// The tables of one [[body]].
struct FloodTables {
  explicit FloodTables(Table& body)
      : rules(body.find("flooding")),
        compartments(body.list("compartment")),
        holes(body.list("hole")),
        doors(body.list("door")),
        pumps(body.list("pump")) {}

  const Value* rules;
  std::span<const Value> compartments, holes, doors, pumps;
};

/// What one [[body]] has named.
struct FloodNames {
  Names<std::uint32_t> compartments{"compartment"}, holes{"hole"}, doors{"door"}, pumps{"pump"};
};

void read_flood(const FloodTables& tables, std::span<const SceneBody> copies, SceneData& scene);
/// Returns false, having read nothing, unless it is for a compartment, hole, door or pump.
bool read_flood_input(const Value& value, Table& table, SceneData& scene);

/// Reads true, false or a number between them.
bool read_share(Table& table, std::string_view key, float& into);

}  // namespace keel::io
