#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace threadsift::learn {

// Each point, less the mean of all, along the `count` directions in which the points vary most, the widest first.
std::vector<std::vector<float>> principal_components(std::span<const std::vector<float>> points, std::size_t count);

}  // namespace threadsift::learn
