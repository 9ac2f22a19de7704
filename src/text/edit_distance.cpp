#include "text/edit_distance.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace threadsift::text {
namespace {

template <bool with_swaps>
std::size_t distance(std::string_view one, std::string_view other, std::size_t most) {
    const std::size_t width = other.size() + 1;
    thread_local std::vector<std::size_t> cells;
    if (cells.size() < 3 * width) cells.resize(3 * width);
    std::size_t* now = cells.data();
    std::size_t* above = now + width;
    std::size_t* two_above = above + width;
    std::iota(now, now + width, 0);
    for (std::size_t i = 1; i <= one.size(); ++i) {
        two_above = std::exchange(above, std::exchange(now, two_above));
        std::size_t least = now[0] = i;
        for (std::size_t j = 1; j < width; ++j) {
            now[j] = std::min({above[j] + 1, now[j - 1] + 1, above[j - 1] + (one[i - 1] != other[j - 1])});
            if (with_swaps && i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
                now[j] = std::min(now[j], two_above[j - 2] + 1);
            least = std::min(least, now[j]);
        }
        if (least > most) return least;
    }
    return now[width - 1];
}

}  // namespace

std::size_t edit_distance(std::string_view one, std::string_view other) {
    return distance<false>(one, other, SIZE_MAX);
}

std::size_t typing_distance(std::string_view one, std::string_view other, std::size_t most) {
    return distance<true>(one, other, most);
}

}  // namespace threadsift::text
