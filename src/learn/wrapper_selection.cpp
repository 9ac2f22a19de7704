#include "learn/wrapper_selection.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/parallel.hpp"
#include "learn/logistic.hpp"
#include "learn/sampling.hpp"

namespace threadsift::learn {
namespace {

std::size_t count_right(Method method, const Examples& examples, std::span<const Fold> folds,
                        const ClassifierOptions& options) {
    const auto right = parallel_map(folds.size(), [&](std::size_t f) -> std::size_t {
        const auto rows = pick(examples.rows, folds[f].train);
        const auto labels = pick(examples.labels, folds[f].train);
        const auto model = fit_classifier(method, {rows, labels, examples.columns, examples.classes}, options);
        return std::ranges::count_if(folds[f].test, [&](std::size_t i) {
            return argmax(model->probabilities(examples.rows[i])) == examples.labels[i];
        });
    });
    return std::accumulate(right.begin(), right.end(), std::size_t{0});
}

}  // namespace

Row keep_columns(std::span<const Cell> row, std::span<const std::uint32_t> columns) {
    Row kept;
    for (const auto [column, value] : row) {
        const auto found = std::ranges::find(columns, column);
        if (found != columns.end()) kept.push_back({static_cast<std::uint32_t>(found - columns.begin()), value});
    }
    return kept;
}

std::vector<std::size_t> replicate_minorities(std::span<const int> labels, std::span<const std::size_t> members) {
    std::map<int, std::size_t> sizes;
    std::size_t largest = 0;
    for (const std::size_t i : members) largest = std::max(largest, ++sizes[labels[i]]);
    std::vector<std::size_t> repeated;
    for (const std::size_t i : members) repeated.insert(repeated.end(), largest / sizes[labels[i]], i);
    return repeated;
}

std::vector<std::uint32_t> select_columns(Method method, const Examples& examples,
                                          std::span<const std::uint32_t> candidates, const WrapperOptions& options) {
    auto folds = stratified_folds(examples.labels, options.folds, options.classifier.seed);
    if (options.balance) {
        for (Fold& fold : folds) {
            fold = {replicate_minorities(examples.labels, fold.train),
                    replicate_minorities(examples.labels, fold.test)};
        }
    }

    std::vector<std::uint32_t> chosen;
    std::size_t best = 0;
    for (const auto stride : candidates | std::views::chunk(options.stride)) {
        std::vector<std::uint32_t> tried = chosen;
        tried.append_range(stride);
        const auto rows =
            parallel_map(examples.rows.size(), [&](std::size_t i) { return keep_columns(examples.rows[i], tried); });
        const Examples narrowed{rows, examples.labels, static_cast<std::uint32_t>(tried.size()), examples.classes};
        const std::size_t right = count_right(method, narrowed, folds, options.classifier);
        if (right <= best && !chosen.empty()) continue;
        best = right;
        chosen = std::move(tried);
    }
    return chosen;
}

}  // namespace threadsift::learn
