// How good a scoring function is at ranking, for the genetic methods (Jiao's sections 4.3.4 and 4.4.3).
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace threadsift::learn {

// A table by columns, so that a formula can be worked out for many rows at once.
using Columns = std::vector<std::vector<float>>;

struct RankingSet {
    Columns columns;
    std::vector<int> grades;
    std::vector<std::size_t> ends;  // for each query, the end of its rows

    void add_query(const Columns& rows, std::span<const int> row_grades);
};

// What a result is worth at each rank.
struct Discount {
    enum class Shape { dcg, f1, f2, f3 };
    static constexpr std::array<std::string_view, 4> shape_names{"dcg", "f1", "f2", "f3"};
    // The paper's ranges for k1 to k6.
    static constexpr std::array<std::array<double, 2>, 6> ranges{
        {{0, 5}, {0, 1}, {0.5, 5}, {0.2, 2}, {0, 1}, {0.55, 0.9}}};

    Shape shape = Shape::f1;
    std::array<double, 6> k{2, 0, 1, 1, 0.5, 0.8};

    double at(std::size_t rank) const;  // from 1
};

// The mean over queries of the discounted grades of the first ten results, as a share of the best that is possible.
// Rows with equal scores all take the worst of their ranks, so that a constant gains nothing.
class RankingFitness {
public:
    RankingFitness(const RankingSet& set, const Discount& discount);

    double operator()(std::span<const float> scores) const;

private:
    struct Relevant {
        std::size_t row;
        std::size_t first;  // of its query's rows
        std::size_t last;
        double gain;
    };

    std::vector<Relevant> relevant_;
    std::vector<double> discounts_;  // by rank, with a 0 for all that are deeper
};

}  // namespace threadsift::learn
