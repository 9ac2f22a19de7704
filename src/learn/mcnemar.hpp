// McNemar's test of whether two classifiers err alike on the same examples, with the correction for continuity.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace threadsift::learn {

struct McNemar {
    double chi_square = 0;
    double p = 1;
};

inline McNemar mcnemar(std::span<const int> truth, std::span<const int> one, std::span<const int> other) {
    double only_one = 0;
    double only_other = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) {
        only_one += one[i] == truth[i] && other[i] != truth[i];
        only_other += one[i] != truth[i] && other[i] == truth[i];
    }
    if (only_one + only_other == 0) return {};
    const double gap = std::max(std::abs(only_one - only_other) - 1, 0.0);
    const double chi_square = gap * gap / (only_one + only_other);
    return {chi_square, std::erfc(std::sqrt(chi_square / 2))};
}

}  // namespace threadsift::learn
