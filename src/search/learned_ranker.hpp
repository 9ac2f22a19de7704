// The default ranker: a weighted sum of the signals, which carries over well to other forums, and LambdaMART trees
// for what a sum cannot say, such as that an answer counts only on the right subject.
#pragma once

#include <span>
#include <vector>

#include "learn/boosted_trees.hpp"
#include "search/judged.hpp"

namespace threadsift::search {

class LearnedRanker {
public:
    LearnedRanker() = default;
    explicit LearnedRanker(std::span<const JudgedQuery> queries);
    explicit LearnedRanker(const Json& saved);
    Json save() const;

    // Moves the weights as far as these queries warrant, and adds trees for what is still wrong.
    void adapt(std::span<const JudgedQuery> queries);

    float score(const SignalRow& row) const;

    // How much each signal moved the score from that of a usual candidate.
    std::vector<float> contributions(const SignalRow& row) const;

private:
    void move_weights(std::span<const JudgedQuery> queries);
    void add_trees(std::span<const JudgedQuery> queries);
    float centred(const SignalRow& row, std::size_t input) const;

    std::vector<float> means_;  // an unknown value counts as the mean
    std::vector<float> weights_;
    std::vector<learn::BoostedTrees> trees_;
};

}  // namespace threadsift::search
