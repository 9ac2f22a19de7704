// Gradient-boosted trees. LightGBM fits them; they are kept as plain arrays, which load at once and need no locks.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/json.hpp"

namespace threadsift::learn {

struct BoostingOptions {
    enum class Goal { binary, multiclass, regression, ranking };  // ranking is LambdaMART, with the grade as the gain

    Goal goal = Goal::binary;
    int classes = 2;
    int rounds = 200;
    int leaves = 15;
    int min_leaf_examples = 20;
    double learning_rate = 0.05;
    double l2 = 1;
    double column_share = 0.8;
    double example_share = 0.8;
    std::vector<int> monotone;         // for each column: 1 if more may never lower the score, -1, or 0
    std::vector<std::int32_t> groups;  // for ranking: how many consecutive examples each query has
    std::vector<float> example_weights;
    std::vector<double> offsets;  // a score for each example to start from; not for multiclass
};

class BoostedTrees {
public:
    BoostedTrees() = default;
    // A value that is not known is NaN.
    BoostedTrees(std::span<const std::vector<float>> rows, std::span<const float> targets,
                 const BoostingOptions& options);
    explicit BoostedTrees(const Json& saved);
    Json save() const;

    // Log odds for `binary`.
    float score(std::span<const float> row) const;
    // One score for each class, for `multiclass`.
    std::vector<float> scores(std::span<const float> row) const;
    // How much each column moved score(row), along the paths that the row takes.
    std::vector<float> contributions(std::span<const float> row) const;

private:
    struct Node {
        float threshold;
        float value;
        std::uint32_t left;  // 0 in a leaf; the right child follows the left one
        std::uint16_t column;
        std::uint16_t unknown_goes_right;
    };

    std::uint32_t add_tree(const Json& tree);
    const Node& child(const Node& node, std::span<const float> row) const;

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> roots_;
    std::size_t outputs_ = 1;
    std::size_t columns_ = 0;
};

}  // namespace threadsift::learn
