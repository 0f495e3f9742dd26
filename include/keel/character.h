#pragma once

namespace keel {

struct CharacterDef;
struct CharacterInput;
struct CharacterState;

}  // namespace keel
