// Within the soft margin, outward speed is in proportion to the room that is left. So the room
// decays with the distance that the ship would have gone, however that is spread over time.
#include "rail/slide.h"

#include "rail/soft_axis.h"

namespace keel {
namespace {

double moved(double position, double travel, double bound, double margin) {
  const double side = travel < 0 ? -1 : 1, room = bound - side * position;
  const double free = math::max(room - margin, 0.0), excess = side * travel - free;
  if (excess <= 0) return math::clamp(position + travel, -bound, bound);
  return side * (bound - (margin > 0 ? (room - free) * math::exp(-excess / margin) : 0));
}

}  // namespace

double slide_pace(const RailDef& def, const RailSlide& slide, double bound) {
  const double room = bound - (slide.axis < 0 ? -slide.position : slide.position);
  const double margin = def.softness * bound;
  return room <= 0 ? 0 : room < margin ? slide.axis * room / margin : slide.axis;
}

void fly_sideways(const RailDef& def, RailSlide& slide, double bound, double stick,
                  double seconds) {
  while (seconds > 0) {
    const Ramp ramp = axis_ramp(def, slide.axis, stick);
    const double time = math::min(seconds, ramp.seconds);
    slide.axis = ramp.at(time);
    slide.position = moved(slide.position, def.side_speed * (ramp.from + slide.axis) / 2 * time,
                           bound, def.softness * bound);
    seconds -= time;
  }
}

}  // namespace keel
