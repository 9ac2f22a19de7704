#pragma once

#include <cstdint>
#include <span>

namespace threadsift::learn {

// Writes the places of the values that are at least `least`, in order, and gives their count. `places` must be as long
// as `values`.
std::size_t places_reaching(std::span<const float> values, float least, std::span<std::int32_t> places);

}  // namespace threadsift::learn
