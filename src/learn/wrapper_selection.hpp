// Greedy forward selection of columns by the cross-validated score of the classifier that will use them.
#pragma once

#include <span>
#include <vector>

#include "learn/classifier.hpp"

namespace threadsift::learn {

// The rows of `members` with the cells of `columns` alone, numbered by their place in it.
std::vector<Row> keep_columns(std::span<const Row> rows, std::span<const std::size_t> members,
                              std::span<const std::uint32_t> columns);

struct WrapperOptions {
    std::size_t folds = 10;
    std::size_t stride = 1;  // how many candidates are tried together
    // Repeats the examples of small classes in the training part of each fold.
    bool balance = false;
    ClassifierOptions classifier;
};

// Takes the candidates in their order, best by a filter first, and keeps those that raise the accuracy under
// cross-validation. With `balance`, each class counts alike in that accuracy. The first stride is always kept.
std::vector<std::uint32_t> select_columns(Method method, const Examples& examples,
                                          std::span<const std::uint32_t> candidates,
                                          const WrapperOptions& options = {});

// `members`, each repeated the whole number of times that brings its class nearest to the largest.
std::vector<std::size_t> replicate_minorities(std::span<const int> labels, std::span<const std::size_t> members);

}  // namespace threadsift::learn
