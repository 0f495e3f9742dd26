// What a scene holds, and the readers that fill it: one for each subject, in a file of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "io/scene/names.h"
#include "io/toml/table.h"
#include "keel/io/scene.h"

namespace keel {

namespace io {
struct FloodNames;
}

struct SceneData {
  /// Places in `bodies`: one body, or all the copies on a grid.
  struct BodyRange {
    std::size_t first = 0;
    std::size_t count = 1;
  };

  struct Joint {
    JointId id;
    JointType type;
  };

  /// A body that an input docks. Its id goes stale then, and its parts' do not.
  struct Guest {
    std::size_t place;
    BodyId first_id;
    PartId part;
  };

  /// A shape's kind or file, and all its numbers.
  using ShapeKey = std::pair<std::filesystem::path, std::vector<double>>;

  World world;
  double rate = 0;
  Time dt{};
  double seconds = 0;

  std::vector<SceneBody> bodies{};
  std::size_t part_count = 0;
  io::Names<BodyRange> body_names{"body"};
  std::vector<Guest> guests{};
  std::vector<SceneJoint> joints{};
  io::Names<Joint> joint_names{"joint"};
  std::vector<SceneCharacter> characters{};
  io::Names<CharacterId> character_names{"character"};
  io::Names<MaterialId> materials{"material"};
  std::map<ShapeKey, ShapeId> shapes{};
  std::map<BodyId, std::shared_ptr<const io::FloodNames>> flood_names{};
  std::vector<std::string> notices{};

  /// What to do before the step of each index, in the order that it was added.
  std::multimap<std::int64_t, std::function<void(SceneData&)>> script{};

  /// Throws unless exactly one body has this name.
  BodyId body(std::string_view name) const;
};

namespace io {

struct Pace {
  double rate;
  Time dt;
  double seconds;
};

/// Reads [world], which may be absent, for either kind of scene. `read_rest` asks for its other
/// keys.
Pace read_pace(const Value* world, const SceneOptions& options,
               FunctionRef<void(Table&)> read_rest);

/// Starts a scene from [world], which may be absent.
SceneData read_world(const Value* value, const SceneOptions& options);

void read_point_gravity(std::span<const Value> entries, SceneData& scene);
void read_sea(const Value& value, SceneData& scene);
void read_weather(std::span<const Value> entries, SceneData& scene);
void read_coast(const Value* depth, const Value* shelter, std::span<const Value> dry,
                SceneData& scene);
void read_waves(std::span<const Value> entries, SceneData& scene);
Material material_from(const Value& value);
void read_material(const Value& value, SceneData& scene);
void read_material_pair(const Value& value, SceneData& scene);
/// Equal shapes get one id, since the water's kernel is vectorised over the bodies that share one.
ShapeId read_shape(const Value& value, SceneData& scene);
void read_body(const Value& value, SceneData& scene);
/// Takes a whole [[body]], once every body has been made, since a target may come later in the
/// file.
void read_flight(const Value& body, std::span<const SceneBody> copies, SceneData& scene);
/// Whether its body is a craft.
bool is_flight_input(Table& table, const SceneData& scene);
/// Returns false, having read nothing, if it has none of a craft's controls.
bool read_flight_input(const Value& value, Table& table, SceneData& scene);
void read_rail(const Value& value, std::span<const SceneBody> bodies, SceneData& scene);
void read_joint(const Value& value, SceneData& scene);
void read_character(const Value& value, SceneData& scene);
void read_inputs(std::span<const Value> entries, SceneData& scene);
bool is_rail_input(Table& table);
void read_rail_input(const Value& value, Table& table, SceneData& scene);
/// Reads the time, which every input has, as its last key. Returns the index of its step.
std::int64_t finish_input(Table& table, const SceneData& scene);

/// The one body that a value names; none if the value is absent.
BodyId find_body(const Value* name, const SceneData& scene);
Motor read_motor(const Value& value, JointType type);

/// A time or a duration, within the longest scene.
double read_seconds(const Value& value);

/// The index of the first step that starts at or after a time.
std::int64_t first_step_at(double seconds, double rate);

}  // namespace io
}  // namespace keel
