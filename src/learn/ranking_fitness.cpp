#include "learn/ranking_fitness.hpp"

#include <algorithm>
#include <cmath>

#include "learn/ranking_metrics.hpp"

namespace threadsift::learn {

void RankingSet::add_query(const Columns& rows, std::span<const int> row_grades) {
    columns.resize(rows.size());
    for (std::size_t column = 0; column < rows.size(); ++column) columns[column].append_range(rows[column]);
    grades.append_range(row_grades);
    ends.push_back(grades.size());
}

double Discount::at(std::size_t rank) const {
    const auto i = static_cast<double>(rank);
    switch (shape) {
        case Shape::dcg:
            return 1 / std::max(1.0, std::log2(i));  // formula 4.3
        case Shape::f1:
            return std::pow(1 / (i + k[0]) + k[1], k[2]);
        case Shape::f2:
            return 1 / (std::log(i + k[3]) + k[4]);
        case Shape::f3:
            return std::pow(k[5], i);
    }
    std::unreachable();
}

RankingFitness::RankingFitness(const RankingSet& set, const Discount& discount) : discounts_(ranking_depth + 2) {
    for (std::size_t rank = 1; rank <= ranking_depth; ++rank) discounts_[rank] = discount.at(rank);
    std::size_t first = 0;
    for (const std::size_t last : set.ends) {
        std::vector<int> ideal(set.grades.begin() + first, set.grades.begin() + last);
        std::ranges::sort(ideal, std::greater());
        double best = 0;
        for (std::size_t i = 0; i < std::min(ranking_depth, ideal.size()); ++i) best += ideal[i] * discounts_[i + 1];
        for (std::size_t row = first; row < last; ++row) {
            if (set.grades[row] > 0) relevant_.push_back({row, first, last, set.grades[row] / best / set.ends.size()});
        }
        first = last;
    }
}

double RankingFitness::operator()(std::span<const float> scores) const {
    double fitness = 0;
    for (const Relevant& relevant : relevant_) {
        // Counting is quicker than sorting, since few rows are relevant and the loop has no branch.
        const float own = scores[relevant.row];
        std::uint32_t rank = 0;
        for (std::size_t row = relevant.first; row < relevant.last; ++row) rank += scores[row] >= own;
        fitness += relevant.gain * discounts_[std::min<std::size_t>(rank, ranking_depth + 1)];
    }
    return fitness;
}

}  // namespace threadsift::learn
