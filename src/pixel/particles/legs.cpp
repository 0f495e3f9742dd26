#include "pixel/particles/legs.h"

#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/particles/legs.cpp"
#include <hwy/foreach_target.h>

#include "pixel/integers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

using pixel::Drift;
using pixel::fraction_bits;
using pixel::LaneList;
using pixel::Legs;
using pixel::unit;

KEEL_INLINE void list(IntMask chosen, int first, const Legs& legs, LaneList& into) {
  into.count += pack(iota(first), chosen & (iota(first) < legs.count), into.lanes + into.count);
}

KEEL_INLINE IntMask has_time(const Legs& legs, int i) {
  return for_ints(load(legs.now + i) < load(legs.end + i)) &
         (load(legs.rebounds + i) < pixel::max_rebounds);
}

}  // namespace

void plan_lanes(const pixel::Space& space, const Drift& drift, Legs& legs, LaneList& leaving) {
  leaving.count = 0;
  for (int i = 0; i < legs.count; i += lanes) {
    const Float vx = load(legs.vx + i), vy = load(legs.vy + i), weight = load(legs.weight + i);
    const Float kick_x = weight * drift.kick_x, kick_y = weight * drift.kick_y;
    const Float longest = (max(abs(vx), abs(vy)) + max(abs(kick_x), abs(kick_y))) * drift.dt;
    const Float left = load(legs.end + i) - load(legs.now + i);
    const Mask is_long = longest * left > float{pixel::max_stride};
    const Float span = select(is_long, float{pixel::max_stride} / max(longest, 1.0f), left);
    const Float scale = span * (drift.dt * unit);
    const Int dx = rounded((vx + kick_x * (span * 0.5f)) * scale);
    const Int dy = rounded((vy + kick_y * (span * 0.5f)) * scale);
    store(span, legs.span + i);
    store(dx, legs.dx + i);
    store(dy, legs.dy + i);
    store(load(legs.rebounds + i) + where(for_ints(is_long), 1), legs.rebounds + i);
    store(Int(Legs::nothing), legs.ending + i);
    const Int x = (load(legs.x + i) + dx) >> fraction_bits;
    const Int y = (load(legs.y + i) + dy) >> fraction_bits;
    list((min(x, y) < 0) | (x > space.x.size - 1) | (y > space.y.size - 1), i, legs, leaving);
  }
}

void fly_lanes(const Drift& drift, Legs& legs, LaneList& striking) {
  striking.count = 0;
  for (int i = 0; i < legs.count; i += lanes) {
    const Int x = load(legs.x + i), y = load(legs.y + i);
    const Int dx = load(legs.dx + i), dy = load(legs.dy + i);
    const Int face_x = load(legs.face_x + i), face_y = load(legs.face_y + i);
    const IntMask strikes = load(legs.ending + i) == Legs::terrain;
    // As Path::fraction and Path::last_free_point.
    const Int low_x = (load(legs.pixel_x + i) + face_x) << fraction_bits;
    const Int low_y = (load(legs.pixel_y + i) + face_y) << fraction_bits;
    const IntMask along_y = face_x == 0, is_buried = along_y & (face_y == 0);
    const Int way =
        select(along_y, low_y + where(face_y < 0, unit) - y, low_x + where(face_x < 0, unit) - x);
    const Int stride = select(strikes & ~is_buried, select(along_y, dy, dx), 1);
    const Float entry = clamp((to_float(way) - 0.5f) / to_float(stride), 0.0f, 1.0f);
    const Float fraction = select(for_floats(strikes), where(for_floats(~is_buried), entry), 1.0f);
    const Int to_x = select(
        strikes, clamp(x + rounded(to_float(dx) * fraction), low_x, low_x + (unit - 1)), x + dx);
    const Int to_y = select(
        strikes, clamp(y + rounded(to_float(dy) * fraction), low_y, low_y + (unit - 1)), y + dy);
    store(to_x, legs.x + i);
    store(to_y, legs.y + i);
    const IntMask stays = ((to_x >> fraction_bits) == (x >> fraction_bits)) &
                          ((to_y >> fraction_bits) == (y >> fraction_bits));
    store(where(~stays | (load(legs.rebounds + i) == 0), 1), legs.has_moved + i);

    const Float now = load(legs.now + i), end = load(legs.end + i);
    const Float passed = load(legs.span + i) * fraction, weight = load(legs.weight + i);
    store(load(legs.vx + i) + weight * drift.kick_x * passed, legs.vx + i);
    store(load(legs.vy + i) + weight * drift.kick_y * passed, legs.vy + i);
    store(select(passed < end - now, now + passed, end), legs.now + i);
    list(strikes, i, legs, striking);
  }
}

void rebound_lanes(const Drift& drift, Legs& legs) {
  const bool is_weightless = drift.kick_x == 0 && drift.kick_y == 0;
  for (int i = 0; i < legs.count; i += lanes) {
    const IntMask hits = load(legs.ending + i) == Legs::rebound;
    if (!any(hits)) continue;
    const Float first_vx = load(legs.vx + i), first_vy = load(legs.vy + i);
    const Float face_x = to_float(load(legs.face_x + i)), face_y = to_float(load(legs.face_y + i));
    const Mask is_slow = -(first_vx * face_x + first_vy * face_y) < drift.bounce_speed;
    const Mask is_floor =
        face_x * drift.kick_x + face_y * drift.kick_y < (is_weightless ? 1.0f : 0.0f);

    // A slope's normal can leave it heading into the same face; then the face's own is used.
    const Float away_x = load(legs.normal_x + i), away_y = load(legs.normal_y + i);
    const Mask is_slope = ~is_slow & (away_x * face_x + away_y * face_y > 0.0f) &
                          (away_x * first_vx + away_y * first_vy < 0.0f);
    const Float size = square_root(max(away_x * away_x + away_y * away_y, 1.0f));
    const Float nx = select(is_slope, away_x / size, face_x);
    const Float ny = select(is_slope, away_y / size, face_y);
    const Float closing = -(first_vx * nx + first_vy * ny);

    // One that slides is borne by the floor for the rest of the step.
    const Mask slides = for_floats(hits) & is_slow & is_floor;
    const Float now = load(legs.now + i), end = load(legs.end + i), weight = load(legs.weight + i);
    const Float borne = where(slides, weight * (end - now));
    const Float vx = first_vx + borne * drift.kick_x, vy = first_vy + borne * drift.kick_y;
    store(where(~slides, weight), legs.weight + i);

    const Float restitution = where(~(closing < drift.bounce_speed), load(legs.restitution + i));
    const Float push = (1.0f + restitution) * max(-(vx * nx + vy * ny), 0.0f);
    const Float needed = vx * ny - vy * nx;
    const Float grip = select(abs(needed) > load(legs.static_friction + i) * push,
                              copy_sign(load(legs.dynamic_friction + i) * push, needed), needed);
    const Float change_x = nx * push - ny * grip, change_y = ny * push + nx * grip;
    const Float last_vx = vx + change_x, last_vy = vy + change_y, stop = load(legs.stop_speed + i);
    const Mask rests =
        for_floats(hits) & is_floor & ~(last_vx * last_vx + last_vy * last_vy > stop * stop);
    store(select(for_floats(hits), where(~rests, last_vx), first_vx), legs.vx + i);
    store(select(for_floats(hits), where(~rests, last_vy), first_vy), legs.vy + i);
    store(select(rests, end, now), legs.now + i);
    store(load(legs.rebounds + i) + where(hits, 1), legs.rebounds + i);
    store(nx, legs.normal_x + i);
    store(ny, legs.normal_y + i);
    store(closing, legs.closing + i);
    store(change_x, legs.change_x + i);
    store(change_y, legs.change_y + i);
  }
}

void list_finished_lanes(const Legs& legs, LaneList& finished) {
  finished.count = 0;
  for (int i = 0; i < legs.count; i += lanes) list(~has_time(legs, i), i, legs, finished);
}

void drop_finished_lanes(Legs& legs) {
  int kept = 0;
  for (int i = 0; i < legs.count; i += lanes) {
    const IntMask goes_on = has_time(legs, i) & (iota(i) < legs.count);
    for (float* column : {legs.vx, legs.vy, legs.now, legs.end, legs.weight}) {
      pack(load(column + i), goes_on, column + kept);
    }
    for (std::int32_t* column : {legs.x, legs.y, legs.rebounds}) {
      pack(load(column + i), goes_on, column + kept);
    }
    kept += pack(load(legs.index + i), goes_on, legs.index + kept);
  }
  legs.count = kept;
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void pixel::plan_legs(const Space& space, const Drift& drift, Legs& legs, LaneList& leaving) {
  KEEL_KERNEL(plan_lanes)[drift.simd](space, drift, legs, leaving);
}

void pixel::fly_legs(const Drift& drift, Legs& legs, LaneList& striking) {
  KEEL_KERNEL(fly_lanes)[drift.simd](drift, legs, striking);
}

void pixel::rebound(const Drift& drift, Legs& legs) {
  KEEL_KERNEL(rebound_lanes)[drift.simd](drift, legs);
}

void pixel::list_finished(const Drift& drift, const Legs& legs, LaneList& finished) {
  KEEL_KERNEL(list_finished_lanes)[drift.simd](legs, finished);
}

void pixel::drop_finished(const Drift& drift, Legs& legs) {
  KEEL_KERNEL(drop_finished_lanes)[drift.simd](legs);
}

}  // namespace keel
#endif
