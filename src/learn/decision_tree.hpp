// One decision tree, split by information gain as in C4.5 (Weka's J48). In place of pruning, a split must gain more
// than it costs to name.
#pragma once

#include <span>
#include <vector>

#include "learn/classifier.hpp"

namespace threadsift::learn {

class DecisionTree {
public:
    explicit DecisionTree(const Examples& examples);
    explicit DecisionTree(const Json& saved);
    Json save() const;

    std::vector<float> probabilities(std::span<const Cell> row) const;

private:
    struct Node {
        std::uint32_t column;
        float threshold;
        std::uint32_t left;  // 0 in a leaf; the child for values above the threshold follows it
    };

    void grow(const Examples& examples, std::uint32_t node, std::span<std::size_t> members, int depth);

    std::size_t classes_;
    std::vector<Node> nodes_;
    std::vector<float> shares_;  // of each class, for each node
};

}  // namespace threadsift::learn
