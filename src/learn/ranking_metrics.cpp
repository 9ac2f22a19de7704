#include "learn/ranking_metrics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/sampling.hpp"

namespace threadsift::learn {
namespace {

double dcg(std::span<const int> grades, std::size_t depth) {
    double sum = 0;
    for (std::size_t i = 0; i < std::min(depth, grades.size()); ++i) sum += grades[i] / std::log2(i + 2);
    return sum;
}

}  // namespace

RankingFigures ranking_figures(std::span<const int> ranked, std::span<const int> judged, int least_grade,
                               std::size_t depth) {
    RankingFigures figures;
    const auto relevant = std::ranges::count_if(judged, [&](int grade) { return grade >= least_grade; });
    double hits = 0;
    for (std::size_t rank = 1; rank <= std::min(depth, ranked.size()); ++rank) {
        if (ranked[rank - 1] < least_grade) continue;
        if (++hits == 1) figures.reciprocal_rank = 1.0 / rank;
        figures.average_precision += hits / rank / relevant;
    }
    figures.precision = hits / depth;
    std::vector<int> ideal(judged.begin(), judged.end());
    std::ranges::sort(ideal, std::greater());
    if (const double best = dcg(ideal, depth); best > 0) figures.ndcg = dcg(ranked, depth) / best;
    return figures;
}

std::vector<std::size_t> order_by_score(std::span<const float> scores) {
    std::vector<std::size_t> order(scores.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return scores[i]; });
    return order;
}

double paired_p_value(std::span<const double> one, std::span<const double> other) {
    constexpr std::size_t exact_pairs = 16;
    constexpr double rounding = 1e-9;
    const std::size_t draws = std::size_t{1} << std::min(one.size(), exact_pairs);
    Random random;
    double observed = 0;
    std::size_t as_large = 0;
    // A set bit swaps a pair. Draw 0 swaps none, so p is never 0.
    for (std::size_t draw = 0; draw < draws; ++draw) {
        std::uint64_t swaps = 0;
        double difference = 0;
        for (std::size_t i = 0; i < one.size(); ++i, swaps >>= 1) {
            if (i % 64 == 0) swaps = one.size() <= exact_pairs || draw == 0 ? draw : random.next();
            difference += (1 - 2 * static_cast<int>(swaps & 1)) * (one[i] - other[i]);
        }
        if (draw == 0) observed = std::abs(difference);
        as_large += std::abs(difference) >= observed - rounding;
    }
    return static_cast<double>(as_large) / static_cast<double>(draws);
}

}  // namespace threadsift::learn
