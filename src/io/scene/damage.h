// A scene's bonds, and the inputs that blast, harm, mend and dock its bodies.
#pragma once

#include "io/scene/scene_data.h"

namespace keel::io {

/// The keys of a [[body]].
DamageDef read_damage(Table& table);

/// Returns false if the input is of another kind.
bool read_damage_input(const Value& value, Table& table, SceneData& scene);

/// Gives each body that has undocked its new id.
void follow_guests(SceneData& scene);

}  // namespace keel::io
