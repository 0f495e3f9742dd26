#include <qpOASES.hpp>

#include "peers.h"

namespace keel::bench {

struct QpOasesData {
  std::size_t count;
  qpOASES::QProblemB problem{static_cast<int>(count), qpOASES::HST_POSDEF};
  std::vector<Vector6<double>> wrenches{}, weighted{};
  std::vector<double> fuel{}, high{}, hessian{};
  std::vector<double> low = std::vector<double>(count), gradient = low, throttles = low;
  bool warm = false;
  int failures = 0;
};

QpOases::QpOases(const Layout& layout, const Settings& settings)
    : data_(std::make_unique<QpOasesData>(layout.size())) {
  constexpr double evenness = 0.01;  // As Keel's.
  QpOasesData& data = *data_;
  for (const Thruster& thruster : layout) {
    const Vector6<double> wrench = wrench_of(thruster);
    data.wrenches.push_back(wrench);
    data.weighted.push_back({wrench.linear * settings.force, wrench.angular * settings.torque});
    data.fuel.push_back(thruster.force);
    data.high.push_back(thruster.health);
  }
  for (std::size_t i = 0; i < data.count; ++i) {
    for (std::size_t j = 0; j < data.count; ++j) {
      data.hessian.push_back(dot(data.weighted[std::min(i, j)], data.wrenches[std::max(i, j)]) +
                             (i == j ? 2 * evenness * data.fuel[i] : 0));
    }
  }
  qpOASES::Options options;
  settings.careful ? options.setToReliable() : options.setToMPC();
  options.printLevel = qpOASES::PL_NONE;
  data.problem.setOptions(options);
}

QpOases::~QpOases() = default;

std::span<const double> QpOases::closest(const Vec6& demand) {
  QpOasesData& data = *data_;
  const Vector6<double> wanted{to_double(demand.linear), to_double(demand.angular)};
  for (std::size_t i = 0; i < data.count; ++i)
    data.gradient[i] = data.fuel[i] - dot(data.weighted[i], wanted);
  qpOASES::int_t changes = 10'000;
  const double *gradient = data.gradient.data(), *low = data.low.data(), *high = data.high.data();
  if (!data.warm) data.problem.reset();
  const auto result = data.warm
                          ? data.problem.hotstart(gradient, low, high, changes)
                          : data.problem.init(data.hessian.data(), gradient, low, high, changes);
  data.warm = result == qpOASES::SUCCESSFUL_RETURN;
  data.failures += data.warm ? 0 : 1;
  data.problem.getPrimalSolution(data.throttles.data());
  return data.throttles;
}

void QpOases::forget() { data_->warm = false; }

Vector6<double> QpOases::thrust() const {
  Vector6<double> sum;
  for (std::size_t i = 0; i < data_->count; ++i)
    sum = sum + data_->wrenches[i] * data_->throttles[i];
  return sum;
}

int QpOases::failures() const { return data_->failures; }

}  // namespace keel::bench
