#include "learn/wrapper_selection.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/parallel.hpp"
#include "learn/logistic.hpp"
#include "learn/sampling.hpp"

namespace threadsift::learn {
namespace {

std::size_t count_right(Method method, const Examples& examples, std::span<const std::uint32_t> columns,
                        std::span<const Fold> folds, const ClassifierOptions& options) {
    const auto right = parallel_map(folds.size(), [&](std::size_t f) {
        const auto& [train, test] = folds[f];
        const auto model = fit_classifier(method,
                                          {keep_columns(examples.rows, train, columns), pick(examples.labels, train),
                                           static_cast<std::uint32_t>(columns.size()), examples.classes},
                                          options);
        const auto rows = keep_columns(examples.rows, test, columns);
        std::size_t count = 0;
        for (std::size_t i = 0; i < test.size(); ++i)
            count += argmax(model->probabilities(rows[i])) == examples.labels[test[i]];
        return count;
    });
    return std::accumulate(right.begin(), right.end(), std::size_t{0});
}

}  // namespace

std::vector<Row> keep_columns(std::span<const Row> rows, std::span<const std::size_t> members,
                              std::span<const std::uint32_t> columns) {
    constexpr std::uint32_t dropped = ~std::uint32_t{0};
    std::vector<std::uint32_t> places(columns.empty() ? 0 : std::size_t{std::ranges::max(columns)} + 1, dropped);
    for (std::uint32_t place = 0; place < columns.size(); ++place) places[columns[place]] = place;

    std::vector<Row> kept(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        for (const auto [column, value] : rows[members[i]]) {
            if (column < places.size() && places[column] != dropped) kept[i].push_back({places[column], value});
        }
    }
    return kept;
}

std::vector<std::size_t> replicate_minorities(std::span<const int> labels, std::span<const std::size_t> members) {
    std::map<int, std::size_t> sizes;
    std::size_t largest = 0;
    for (const std::size_t i : members) largest = std::max(largest, ++sizes[labels[i]]);
    std::vector<std::size_t> repeated;
    for (const std::size_t i : members) {
        const std::size_t size = sizes[labels[i]];
        repeated.insert(repeated.end(), (largest + size / 2) / size, i);
    }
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
        const std::size_t right = count_right(method, examples, tried, folds, options.classifier);
        if (right <= best && !chosen.empty()) continue;
        best = right;
        chosen = std::move(tried);
    }
    return chosen;
}

}  // namespace threadsift::learn
