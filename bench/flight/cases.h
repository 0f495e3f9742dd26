#pragma once

#include "../race.h"

namespace keel::bench {

void race_allocation(const Options& options);
/// Throws if Keel's answers differ from GLPK's or qpOASES's.
void allocation_agreement(const Options& options);

}  // namespace keel::bench
