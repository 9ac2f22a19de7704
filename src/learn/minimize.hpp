#pragma once

#include <functional>
#include <span>
#include <vector>

namespace threadsift::learn {

// Returns the loss at `x`, and adds its gradient to `gradient`, which starts at zero.
using Objective = std::function<double(std::span<const double> x, std::span<double> gradient)>;

// L-BFGS from `start`. It stops when five steps together improve the loss by less than the share `tolerance`.
std::vector<double> minimize(const Objective& objective, std::vector<double> start, int max_steps = 200,
                             double tolerance = 1e-3);

}  // namespace threadsift::learn
