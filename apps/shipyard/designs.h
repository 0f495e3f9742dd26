// The ships in scenes/ships. After a change, run `./dev ships`, and take each one's new mass and
// centre of buoyancy to the scenes from `keel hull FILE --waterline 0`.
#pragma once

#include <array>

#include "loft.h"

namespace keel::shipyard {

// clang-format off
inline constexpr std::array<Design, 6> designs{{
    {.name = "dinghy", .length = 4, .beam = 1.6, .draft = 0.16, .freeboard = 0.36,
     .midship = {.flare = 0.12, .deadrise = 0.08, .fullness = 1.8},
     .bow = {.taper = 0.58, .bluntness = 0.25, .sheer = 0.16, .rocker = 0.12, .rake = 0.25,
             .section = {.flare = 0.3, .deadrise = 0.3, .fullness = 0.9}},
     .stern = {.taper = 0.42, .width = 0.74, .sheer = 0.03, .rocker = 0.14, .rake = 0.06,
               .section = {.flare = 0.12, .deadrise = 0.1, .fullness = 1.6}}},

    {.name = "speedboat", .length = 7, .beam = 2.4, .draft = 0.36, .freeboard = 0.74,
     .midship = {.flare = 0.08, .deadrise = 0.27, .fullness = 14},
     .bow = {.taper = 0.5, .bluntness = 0.3, .sheer = 0.2, .rocker = 0.45, .rake = 0.9,
             .section = {.flare = 0.35, .deadrise = 0.42, .fullness = 3}},
     .stern = {.taper = 0.5, .width = 0.96,
               .section = {.flare = 0.08, .deadrise = 0.25, .fullness = 14}}},

    {.name = "sloop", .length = 12, .beam = 3.8, .draft = 0.62, .freeboard = 1.05, .fin = 1.3,
     .midship = {.flare = 0.02, .deadrise = 0.08, .fullness = 1},
     .bow = {.taper = 0.58, .sheer = 0.35, .rocker = 0.65, .rake = 1.1,
             .section = {.flare = 0.3, .deadrise = 0.3, .fullness = 0.8}},
     .stern = {.taper = 0.42, .width = 0.66, .sheer = 0.05, .rocker = 0.8, .rake = 0.3,
               .section = {.flare = 0.05, .deadrise = 0.1, .fullness = 1}}},

    {.name = "trawler", .length = 30, .beam = 8.4, .draft = 3.1, .freeboard = 1.9,
     .midship = {.flare = 0, .deadrise = 0.1, .fullness = 2.2},
     .bow = {.taper = 0.48, .bluntness = 0.45, .sheer = 2.3, .rocker = 0.9, .rake = 3.4,
             .section = {.flare = 0.55, .deadrise = 0.45, .fullness = 0.9}},
     .stern = {.taper = 0.42, .width = 0.72, .bluntness = 0.4, .sheer = 0.6, .rocker = 2.7,
               .rake = 0.7, .section = {.flare = 0.04, .deadrise = 0.2, .fullness = 1.5}}},

    {.name = "frigate", .length = 90, .beam = 12, .draft = 3.7, .freeboard = 4.2,
     .midship = {.flare = 0.06, .deadrise = 0.04, .fullness = 2.4},
     .bow = {.taper = 0.54, .bluntness = 0.1, .sheer = 2.6, .rocker = 0.5, .rake = 8,
             .section = {.flare = 0.65, .deadrise = 0.5, .fullness = 0.9}},
     .stern = {.taper = 0.46, .width = 0.8, .sheer = 0, .rocker = 3.2, .rake = 1,
               .section = {.flare = 0.08, .deadrise = 0.04, .fullness = 3}}},

    {.name = "tanker", .length = 250, .beam = 44, .draft = 14.5, .freeboard = 6.5,
     .midship = {.flare = 0, .deadrise = 0, .fullness = 9},
     .bow = {.taper = 0.19, .bluntness = 0.8, .sheer = 3, .rocker = 2, .rake = 6,
             .section = {.flare = 0.2, .deadrise = 0.08, .fullness = 1.8}},
     .stern = {.taper = 0.27, .width = 0.5, .bluntness = 0.3, .sheer = 1, .rocker = 13,
               .rake = 1.5, .section = {.flare = 0.1, .deadrise = 0.25, .fullness = 1.3}}},
}};
// clang-format on

}  // namespace keel::shipyard
