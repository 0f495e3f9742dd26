// Coupled flight: the change of velocity that each mode makes in one step. All is in the body's
// frame. Each law gives its whole path's progress over the step, so the last step lands exactly.
#if defined(KEEL_FLIGHT_COUPLED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_FLIGHT_COUPLED_INL_H
#undef KEEL_FLIGHT_COUPLED_INL_H
#else
#define KEEL_FLIGHT_COUPLED_INL_H
#endif

#include "flight/pilot/envelope-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

struct Maneuver {
  Float3 change;   ///< From the present velocity to the wanted one.
  Float3 wanted;   ///< Relative to any target.
  Float3 heading;  ///< The line that drift is measured from: of unit length, or zero for none.

  KEEL_INLINE Float3 across(const Float3& v) const { return v - heading * dot(v, heading); }
};

/// Whether it is more than the rounding of the change that it was taken from.
KEEL_INLINE Mask is_drift(const Float3& drift, const Float3& change) {
  return dot(drift, drift) > dot(change, change) * 1e-11f;
}

/// A path through velocities in two straight legs, each at full thrust. The last is along the
/// heading, and is empty in stable flight.
struct Legs {
  Float3 first, last;
  Float3 face;  ///< As Envelope::time_for gives it, for the first.
  Float first_time, last_time;

  KEEL_INLINE Float time() const { return first_time + last_time; }
  KEEL_INLINE Float3 after(Float dt) const {
    return first * min(dt / first_time, 1.0f) +
           last * min(max((dt - first_time) / last_time, 0.0f), 1.0f);
  }
};

/// Anti-drift, in the lanes of `sheds_drift`, and else stable. Its first leg takes all the drift,
/// and as much of the change along the heading as full thrust would make in the time that full
/// thrust takes for the drift.
KEEL_INLINE Legs plan_legs(const Envelope& envelope, const Room& room, const Maneuver& maneuver,
                           Mask sheds_drift) {
  const Float3 drift = maneuver.across(maneuver.change), along = maneuver.change - drift;
  Legs legs{maneuver.change, splat(Vec3{}), splat(Vec3{}), 0.0f, 0.0f};
  sheds_drift = sheds_drift & is_drift(drift, maneuver.change);
  if (any(sheds_drift)) {
    const Float drift_time = envelope.time_for(room, drift);
    const Float along_time = envelope.time_for(room, along);
    const Mask two = sheds_drift & (along_time > drift_time) & is_finite(along_time);
    const Float3 first = drift + along * (drift_time / along_time);
    legs.first = select(two, first, legs.first);
    legs.last = where(two, maneuver.change - first);
    legs.last_time = where(two, along_time - drift_time);
  }
  legs.first_time = envelope.time_for(room, legs.first, &legs.face);
  return legs;
}

/// As much of `way` as can be added to a safe step. The craft may not pass the greater of its
/// present and wanted speeds, nor gain speed backwards along the heading.
KEEL_INLINE Float3 within_speed(const Maneuver& maneuver, const Float3& safe, const Float3& way) {
  const Float3 now = maneuver.wanted - maneuver.change;
  const Float headroom = max(dot(maneuver.change, maneuver.wanted + now), 0.0f);  // In speed².
  const Float spare = max(headroom - dot(safe, now + now + safe), 0.0f);
  const Float share = larger_root(dot(way, way), dot(now + safe, way), spare);
  const Float ahead = max(dot(now, maneuver.heading), 0.0f) + dot(safe, maneuver.heading);
  const Float reserve = max(ahead, 0.0f), loss = -dot(way, maneuver.heading);
  return way * min(share, select(loss > reserve, reserve / loss, 1.0f));
}

/// A way of thrusting that has less than this share of the drift is not worth changing for it. Else
/// the slightest turn of the heading would have the main engine reverse, for no gain worth having.
inline constexpr float least_share = 0.2f;

/// How much of `drift` can be added to a step in a box, if each axis is still to end the first leg
/// on time.
KEEL_INLINE Float3 slide_in_box(const Room& room, const Legs& legs, const Float3& step,
                                const Float3& drift, Float dt) {
  const Float3 down = room.box.negative * -dt, up = room.box.positive * dt;
  const Float later = legs.first_time - dt;
  const Float3 low = clamp(legs.first - room.box.positive * later, down, step);
  const Float3 high = clamp(legs.first + room.box.negative * later, step, up);
  const Float ignored = largest_part(drift) * least_share;
  const Float3 band{ignored, ignored, ignored};
  return clamp(step + (drift - clamp(drift, -band, band)), low, high) - step;
}

/// The same for any envelope: along the face that the first leg's thrust is on, as far as that
/// face goes now, and will let it slide back later.
inline Float3 slide_on_face(const Envelope& envelope, const Room& room, const Legs& legs,
                            const Float3& drift, Float dt) {
  const Float3 slide = drift - legs.face * dot(drift, legs.face);
  const Float wanted = 1.0f - square_root(dot(drift, drift) / dot(slide, slide)) * least_share;
  const Mask slides = (dot(legs.face, legs.face) > 0.0f) & (wanted > 0.0f);
  if (!any(slides)) return splat(Vec3{});
  // From just under the face, so that rounding does not put the line outside it.
  const Room under = envelope.room_from(room.origin + legs.first * (0.999998f / legs.first_time));
  const Float now = dt / envelope.time_for(under, slide);
  const Float later = (legs.first_time - dt) / envelope.time_for(under, -slide);
  return where(slides, slide * min(min(now, later), wanted));
}

/// A step of least drift. Thrust that does not set the first leg's time is spare, and is spent now
/// against the drift and made up later. That leaves less drift than anti-drift has at every moment.
KEEL_INLINE Float3 with_least_drift(const Envelope& envelope, const Room& room,
                                    const Maneuver& maneuver, const Legs& legs, Mask slides,
                                    Float dt) {
  const Float3 step = legs.after(dt), drift = maneuver.across(maneuver.change - step);
  slides = slides & is_drift(drift, maneuver.change);
  if (!any(slides)) return step;
  Float3 slide = slide_in_box(room, legs, step, drift, dt);
  if (const Mask other = slides & ~envelope.is_box(); !envelope.plain && any(other))
    slide = select(other, slide_on_face(envelope, room, legs, drift, dt), slide);
  return select(slides, step + within_speed(maneuver, step, slide), step);
}

struct Progress {
  Float3 step;
  Float time;  ///< For the whole manoeuvre; infinite if no thrust lies along it.
};

/// Least drift keeps to the legs that anti-drift chose at the start, and so to its time. It plans
/// afresh once a knock, a turn or a change of thrust has made that time wrong.
KEEL_INLINE Progress fly_coupled(const Envelope& envelope, const Room& room,
                                 const Maneuver& maneuver, Mask sheds_drift, Mask least,
                                 flight::PlanOf<Float>& plan, Float dt) {
  const Float due = plan.time_left;
  Mask on_plan = least & (due > 0.0f);
  Legs legs{maneuver.change, splat(Vec3{}), splat(Vec3{}), 0.0f, 0.0f};
  if (any(on_plan)) {
    legs.last = maneuver.heading * plan.last_leg;
    legs.first = maneuver.change - legs.last;
    legs.first_time = envelope.time_for(room, legs.first, &legs.face);
    legs.last_time = envelope.time_for(room, legs.last);
    on_plan = on_plan & (abs(legs.time() - due) < due * 0.01f + dt);
  }
  if (!all(on_plan)) {
    const Legs fresh = plan_legs(envelope, room, maneuver, sheds_drift);
    legs = {select(on_plan, legs.first, fresh.first), select(on_plan, legs.last, fresh.last),
            select(on_plan, legs.face, fresh.face),
            select(on_plan, legs.first_time, fresh.first_time),
            select(on_plan, legs.last_time, fresh.last_time)};
  }
  least = least & is_finite(legs.time()) & (legs.first_time > dt) &
          (dot(maneuver.heading, maneuver.heading) > 0.0f);
  plan.time_left = where(least, legs.time() - dt);
  plan.last_leg = where(least, dot(legs.last, maneuver.heading));
  return {with_least_drift(envelope, room, maneuver, legs, least, dt), legs.time()};
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
