#include "learn/term_ranking.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace threadsift::learn {

double total_entropy(std::span<const double> counts) {
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    double entropy = 0;
    for (const double count : counts) entropy += count > 0 ? count * std::log(total / count) : 0;
    return entropy;
}

double term_score(TermMeasure measure, Contingency table) {
    const auto [a, b, c, d] = table;
    if (a + b == 0) return 0;
    const double all = a + b + c + d;
    switch (measure) {
        case TermMeasure::information_gain: {
            const auto entropy = [](double one, double other) { return total_entropy(std::array{one, other}); };
            return (entropy(a + c, b + d) - entropy(a, b) - entropy(c, d)) / all / std::numbers::ln2;
        }
        case TermMeasure::chi_square: {
            const double margins = (a + b) * (c + d) * (a + c) * (b + d);
            return margins == 0 ? 0 : all * (a * d - b * c) * (a * d - b * c) / margins;
        }
        case TermMeasure::drc:
            return a * a / std::sqrt(a + b);
        // The halves keep an empty cell from making it infinite.
        case TermMeasure::rsv:
            return a * std::log((a + 0.5) * (d + 0.5) / ((b + 0.5) * (c + 0.5)));
    }
    std::unreachable();
}

std::vector<std::uint32_t> rank_terms(const Examples& examples, TermMeasure measure, std::size_t limit) {
    const std::size_t classes = examples.classes;
    std::vector<double> members(classes);
    std::vector<double> holders(examples.columns * classes);
    for (std::size_t i = 0; i < examples.rows.size(); ++i) {
        ++members[examples.labels[i]];
        for (const auto [column, value] : examples.rows[i]) holders[column * classes + examples.labels[i]] += value > 0;
    }

    std::vector<std::pair<double, std::uint32_t>> ranked;
    for (std::uint32_t column = 0; column < examples.columns; ++column) {
        const auto own = std::span(holders).subspan(column * classes, classes);
        const double held = std::accumulate(own.begin(), own.end(), 0.0);
        if (held == 0) continue;
        double best = std::numeric_limits<double>::lowest();
        for (std::size_t label = classes == 2 ? 1 : 0; label < classes; ++label) {
            const double others = held - own[label];
            const double negatives = examples.rows.size() - members[label];
            best = std::max(best,
                            term_score(measure, {own[label], others, members[label] - own[label], negatives - others}));
        }
        ranked.emplace_back(-best, column);
    }
    std::ranges::sort(ranked);
    return {std::from_range, ranked | std::views::take(limit) | std::views::values};
}

}  // namespace threadsift::learn
