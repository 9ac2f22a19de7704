#include "learn/sampling.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace threadsift::learn {

std::vector<Fold> stratified_folds(std::span<const int> labels, std::size_t folds, std::uint64_t seed) {
    std::vector<std::size_t> order(labels.size());
    std::ranges::iota(order, 0);
    Random(seed).shuffle(order);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return labels[i]; });

    std::vector<int> fold_of(labels.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) fold_of[order[rank]] = static_cast<int>(rank % folds);
    return leave_one_group_out(fold_of);
}

std::vector<Fold> leave_one_group_out(std::span<const int> groups) {
    std::map<int, Fold> folds;
    for (const int group : groups) folds[group];
    for (auto& [group, fold] : folds) {
        for (std::size_t i = 0; i < groups.size(); ++i) (groups[i] == group ? fold.test : fold.train).push_back(i);
    }
    return std::move(folds) | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
}

}  // namespace threadsift::learn
