#include "text/edit_distance.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace threadsift::text {
namespace {

template <bool with_swaps>
std::size_t distance(std::string_view one, std::string_view other) {
    const std::size_t width = other.size() + 1;
    std::vector<std::size_t> cells(3 * width);
    const auto row = [&](std::size_t i) { return std::span(cells).subspan(i % 3 * width, width); };
    std::iota(row(0).begin(), row(0).end(), 0);
    for (std::size_t i = 1; i <= one.size(); ++i) {
        const auto now = row(i);
        const auto above = row(i - 1);
        now[0] = i;
        for (std::size_t j = 1; j < width; ++j) {
            now[j] = std::min({above[j] + 1, now[j - 1] + 1, above[j - 1] + (one[i - 1] != other[j - 1])});
            if (with_swaps && i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
                now[j] = std::min(now[j], row(i - 2)[j - 2] + 1);
        }
    }
    return row(one.size()).back();
}

}  // namespace

std::size_t edit_distance(std::string_view one, std::string_view other) { return distance<false>(one, other); }
std::size_t typing_distance(std::string_view one, std::string_view other) { return distance<true>(one, other); }

}  // namespace threadsift::text
