#pragma once

#include <cstdint>
#include <vector>

#include "learn/neighbours.hpp"

namespace threadsift::learn {

// DBSCAN (Ester, Kriegel, Sander and Xu 1996), given the neighbours within its radius. `min_points` counts the point
// itself. A cluster is named by its first core point, and a noise point by itself.
std::vector<std::uint32_t> dbscan(const Neighbours& neighbours, std::size_t min_points);

}  // namespace threadsift::learn
