// The figures of one ranked list, as trec_eval defines map_cut, ndcg_cut, P and recip_rank.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace threadsift::learn {

inline constexpr std::size_t ranking_depth = 10;

struct RankingFigures {
    double average_precision = 0;
    double ndcg = 0;  // the gain is the grade, and the discount log2(rank + 1)
    double precision = 0;
    double reciprocal_rank = 0;
};

// `ranked` holds the grades of the results in order; `judged` those of all that was judged, found or not. A result is
// relevant from `least_grade` on. With nothing relevant, the figures are 0.
RankingFigures ranking_figures(std::span<const int> ranked, std::span<const int> judged, int least_grade,
                               std::size_t depth = ranking_depth);

// Positions in falling order of score. Equal scores keep their order.
std::vector<std::size_t> order_by_score(std::span<const float> scores);

// The two-sided p of Fisher's randomisation test that paired values have the same mean. It is exact for up to 16
// pairs, and otherwise estimated from as many seeded draws as that would take.
double paired_p_value(std::span<const double> one, std::span<const double> other);

}  // namespace threadsift::learn
