#include "keel/sea.h"

#include "core/checks.h"
#include "core/parallel.h"
#include "core/scalar_math.h"
#include "core/targets.h"
#include "water/sea_impl.h"
#include "water/waves/making.h"

namespace keel {

void Sea::Impl::adopt(std::shared_ptr<const Weather> next) {
  weather = std::move(next);
  const auto n = static_cast<std::size_t>(weather->def.resolution);
  if (roots.size() != 2 * n) {
    roots.clear();
    for (std::size_t i = 0; i < n; ++i) {
      const double angle = 2 * pi * static_cast<double>(i) / static_cast<double>(n);
      roots.push_back(static_cast<float>(math::cos(angle)));
      roots.push_back(static_cast<float>(math::sin(angle)));
    }
  }
  for (std::size_t i = 0; i < weather->cascades.size(); ++i) {
    buffers[i].scratch.resize(2 * n * weather->cascades[i].lattice.columns());
    buffers[i].cells.resize((n + grid_margin) * (n + grid_margin));
  }
}

void Sea::Impl::describe_field(float blend) {
  const SeaDef& def = weather->def;
  field = {.density = def.density,
           .gravity = weather->gravity,
           .depth = def.depth,
           .current = to_float(weather->current(time)),
           .drift = weather->drift(time),
           .resolution = def.resolution,
           .time = time,
           .waves = waves};
  double variance = 0;
  for (const Weather::Cascade& cascade : weather->cascades) {
    const Amplitudes sums = blended_sums(cascade, blend);
    if (sums.variance == 0) continue;
    variance += sums.variance;
    const int slot = field.grid_count++;
    const double k = sums.wavenumber_moment / sums.variance;
    const double cell_size = cascade.lattice.cell_size();
    buffers[slot].source = &cascade;
    views[slot] = {cell_size, def.resolution, def.resolution + grid_margin, buffers[slot].cells,
                   static_cast<float>(k)};
    field.grids[slot] = {
        buffers[slot].cells.data(), 1 / cell_size, static_cast<float>(k),
        k * def.depth < 10 ? static_cast<float>(math::exp(-2 * k * def.depth)) : 0};
  }
  field.highest_crest = static_cast<float>(8 * square_root(variance));
  // The highest crest is twice the significant height.
  field.smallest_wave = def.wakes == Wakes::off || field.gravity < least_gravity
                            ? std::numeric_limits<float>::infinity()
                            : def.smallest_wave + field.highest_crest / 200;
}

void Sea::Impl::update(Time now, const Execution& execution) {
  const FloatMode mode;
  const Simd simd = checked_simd(execution.simd);
  time = now;
  const float blend = weather->blend(time), choppiness = weather->choppiness(time);
  describe_field(blend);
  parallel_for(execution.tasks, field.grid_count, [&](std::size_t slot) {
    Buffers& grid = buffers[slot];
    synthesize({grid.source, time, blend, choppiness, roots.data(), grid.scratch.data(),
                grid.cells.data()},
               simd);
  });
}

void Sea::Impl::find_waves() {
  index.build(field);
  field.drawn = index.empty() ? nullptr : &index;
  field.felt = weather->def.wakes == Wakes::on ? field.drawn : nullptr;
  field.coast = waves->coast != nullptr ? &waves->coast->maps : nullptr;
}

Sea::Sea(const SeaDef& def, float gravity) : impl_(std::make_unique<Impl>()) {
  const FloatMode mode;
  restore(steady_weather(def, gravity), {});
}

Sea::Sea(const Sea& other) : impl_(std::make_unique<Impl>()) { *this = other; }

Sea& Sea::operator=(const Sea& other) {
  if (this == &other) return *this;
  *impl_->waves = *other.impl_->waves;
  restore(other.weather(), other.time());
  return *this;
}

Sea::~Sea() = default;

void Sea::blend_to(const SeaDef& def, Time duration) {
  const FloatMode mode;
  restore(changing_weather(*weather(), def, time(), duration), time());
}

void Sea::set_time(Time time, const Execution& execution) { set_time(time, {}, execution); }

void Sea::set_time(Time time, std::span<const WakeMaker> hulls, const Execution& execution) {
  const FloatMode mode;
  for (const WakeMaker& hull : hulls) check(hull);
  const Time before = impl_->time;
  impl_->update(time, execution);
  lay_trails(*impl_->waves, impl_->field, before, hulls, impl_->trail_keys);
  bury_rings(*impl_->waves, time);
  impl_->find_waves();
}

Time Sea::time() const { return impl_->time; }
const SeaDef& Sea::def() const { return impl_->weather->def; }
float Sea::gravity() const { return impl_->weather->gravity; }
DVec3 Sea::drift() const { return impl_->field.drift; }
const std::shared_ptr<const Weather>& Sea::weather() const { return impl_->weather; }
const SeaField& field_of(const Sea& sea) { return sea.impl_->field; }
float highest_surface(const SeaField& field) {
  return field.highest_crest + (field.felt != nullptr ? field.felt->highest_crest() : 0);
}
void keep_waves_in(Sea& sea, WaveSet& waves) { sea.impl_->field.waves = sea.impl_->waves = &waves; }

std::span<const SeaCascade> Sea::cascades() const {
  return std::span(impl_->views).first(impl_->field.grid_count);
}

void Sea::restore(std::shared_ptr<const Weather> weather, Time time, const Execution& execution) {
  if (weather == nullptr) throw Error("a sea cannot be restored to no weather");
  checked_simd(execution.simd);
  const FloatMode mode;
  if (weather != impl_->weather || time != impl_->time) {
    impl_->adopt(std::move(weather));
    impl_->update(time, execution);
  }
  impl_->find_waves();
}

void Sea::sample(std::span<const DVec3> points, std::span<WaterSample> samples,
                 const Execution& execution) const {
  sample(points, {}, samples, execution);
}

void Sea::sample(std::span<const DVec3> points, std::span<const std::optional<Wash>> washes,
                 std::span<WaterSample> samples, const Execution& execution) const {
  if (points.size() != samples.size()) throw Error("there must be one sample for each point");
  if (!washes.empty() && washes.size() != points.size())
    throw Error("there must be one wash for each point");
  for (const DVec3& point : points) require_finite(point, "a point in the sea");
  const Simd simd = checked_simd(execution.simd);
  const std::size_t grain = impl_->field.felt != nullptr ? 32 : 256;
  parallel_ranges(execution.tasks, points.size(), grain, [&](std::size_t begin, std::size_t end) {
    sample_sea(impl_->field, points.subspan(begin, end - begin),
               samples.subspan(begin, end - begin), simd,
               washes.empty() ? washes : washes.subspan(begin, end - begin));
  });
}

WaterSample Sea::sample(const DVec3& point) const {
  WaterSample result;
  sample({&point, 1}, {&result, 1});
  return result;
}

}  // namespace keel
