#pragma once

#include <span>

#include "learn/ranking_metrics.hpp"
#include "search/ranker.hpp"

namespace threadsift::search {

struct TrainingOptions {
    learn::Discount discount;     // the genetic methods' fitness
    std::size_t tuning_runs = 0;  // further runs, with its constants drawn from the paper's ranges
    std::uint64_t seed = 1;
};

// For `learned`, `ga` and `gp`. The genetic methods use `validation` to choose among generations and runs; the
// learned one is fitted to both.
Ranker train_ranker(Method method, std::span<const JudgedQuery> training, std::span<const JudgedQuery> validation,
                    const TrainingOptions& options);

learn::RankingFigures figures_of(const JudgedQuery& query, std::span<const float> scores, int least_grade);

double mean_ndcg(const Ranker& ranker, std::span<const JudgedQuery> queries);

// The paper's shares: 50%, 20% and 30%.
struct Split {
    std::vector<std::size_t> training;
    std::vector<std::size_t> validation;
    std::vector<std::size_t> test;
};

// Each part gets its share of every stratum.
Split split_of(std::span<const int> strata, std::uint64_t seed);
Split split_of(std::size_t count, std::uint64_t seed);

// With no test: the other two share its part.
Ranker train_ranker(Method method, std::span<const JudgedQuery> queries, const TrainingOptions& options);

}  // namespace threadsift::search
