#include "learn/dbscan.hpp"

#include <numeric>

namespace threadsift::learn {

std::vector<std::uint32_t> dbscan(const Neighbours& neighbours, std::size_t min_points) {
    const auto is_core = [&](std::uint32_t point) { return neighbours[point].size() + 1 >= min_points; };
    std::vector<std::uint32_t> clusters(neighbours.size());
    std::iota(clusters.begin(), clusters.end(), 0);
    std::vector<char> reached(neighbours.size());
    for (std::uint32_t seed = 0; seed < neighbours.size(); ++seed) {
        if (reached[seed] || !is_core(seed)) continue;
        reached[seed] = 1;
        for (std::vector frontier{seed}; !frontier.empty();) {
            const std::uint32_t point = frontier.back();
            frontier.pop_back();
            for (const Neighbour& near : neighbours[point]) {
                if (std::exchange(reached[near.item], 1)) continue;
                clusters[near.item] = seed;
                if (is_core(near.item)) frontier.push_back(near.item);
            }
        }
    }
    return clusters;
}

}  // namespace threadsift::learn
