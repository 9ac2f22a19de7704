// The experiments of Jiao's section 4.4.3.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "search/training.hpp"

namespace threadsift::search {

struct Experiment {
    std::vector<JudgedQuery> training;
    std::vector<JudgedQuery> validation;
    std::vector<JudgedQuery> test;
    // All three then hold parts of the same queries, and the paper's methods are fitted to each query alone.
    bool by_thread = false;
};

Experiment split_by_query(std::span<const JudgedQuery> queries, std::uint64_t seed);
Experiment split_by_thread(std::span<const JudgedQuery> queries, std::uint64_t seed);
// Learns from one forum's queries, and tests on all of another's.
Experiment across_forums(std::span<const JudgedQuery> learned_from, std::span<const JudgedQuery> tested,
                         std::uint64_t seed);

struct Trial {
    std::vector<std::vector<float>> scores;  // for each test query
    std::string model;                       // as Ranker::describe
};

Trial try_ranker(const Experiment& experiment, const Ranker& ranker);
// For the methods that learn.
Trial train_and_try(const Experiment& experiment, Method method, const TrainingOptions& options);

struct Comparison {
    learn::RankingFigures mean;
    double baseline_map = 0;
    double p_value = 1;  // that its average precision is no different from the baseline's
};

Comparison compare(const Experiment& experiment, const Trial& trial, const Trial& baseline, int least_grade);

}  // namespace threadsift::search
