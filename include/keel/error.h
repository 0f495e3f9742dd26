#pragma once

#include <stdexcept>

namespace keel {

/// Thrown on creating or loading something invalid. It names the cause, and nothing has changed.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace keel
