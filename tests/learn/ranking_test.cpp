#include <gtest/gtest.h>

#include "learn/genetic_algorithm.hpp"
#include "learn/genetic_programming.hpp"
#include "learn/ranking_metrics.hpp"
#include "support/errors.hpp"

namespace threadsift::learn {
namespace {

constexpr std::array<std::string_view, 3> names{"a", "b", "c"};

// The expected values are trec_eval's, through pytrec-eval-terrier 0.5.11.
TEST(RankingFigures, AgreeWithTrecEval) {
    const std::vector ranked{0, 1, 3, 0, 2, 0, 0, 1, 0, 2, 3, 1};
    std::vector judged{3, 2, 1};
    judged.append_range(ranked);
    const RankingFigures one = ranking_figures(ranked, judged, 1);
    EXPECT_NEAR(one.average_precision, 0.2766666667, 1e-9);
    EXPECT_NEAR(one.ndcg, 0.3806163694, 1e-9);
    EXPECT_DOUBLE_EQ(one.precision, 0.5);
    EXPECT_DOUBLE_EQ(one.reciprocal_rank, 0.5);
    const RankingFigures two = ranking_figures(ranked, judged, 2);
    EXPECT_NEAR(two.average_precision, 0.1722222222, 1e-9);
    EXPECT_DOUBLE_EQ(two.precision, 0.3);
    EXPECT_DOUBLE_EQ(two.reciprocal_rank, 1.0 / 3);
}

TEST(PairedTest, CountsTheSwapsThatDifferAsMuch) {
    const std::vector<double> low{0.1, 0.2, 0.3, 0.4, 0.5};
    EXPECT_DOUBLE_EQ(paired_p_value(low, std::vector{0.2, 0.4, 0.6, 0.8, 1.0}), 2.0 / 32);
    EXPECT_DOUBLE_EQ(paired_p_value(low, low), 1);
}

TEST(Discount, FollowsThePapersFormulas) {
    using enum Discount::Shape;
    const std::array k{1.0, 0.5, 2.0, 2.0, 0.25, 0.6};
    EXPECT_DOUBLE_EQ(Discount(dcg, k).at(2), 1);
    EXPECT_DOUBLE_EQ(Discount(dcg, k).at(8), 1.0 / 3);
    EXPECT_DOUBLE_EQ(Discount(f1, k).at(3), 0.5625);
    EXPECT_DOUBLE_EQ(Discount(f2, k).at(3), 1 / (std::log(5) + 0.25));
    EXPECT_DOUBLE_EQ(Discount(f3, k).at(2), 0.36);
}

TEST(Formula, IsWorkedOutAndPrinted) {
    const std::string_view text = "- / a - b 0.5 * + a b log c";
    const Formula formula = parse_prefix(text, names);
    EXPECT_EQ(to_prefix(formula, names), text);
    EXPECT_EQ(to_infix(formula, names), "a / (b - 0.5) - (a + b) * log(c)");
    Columns columns(3);
    Random random;
    for (auto& column : columns)
        while (column.size() < 1'100) column.push_back(static_cast<float>(1 + 9 * random.uniform()));
    for (const auto [a, b, c, value] : std::views::zip(columns[0], columns[1], columns[2], evaluate(formula, columns)))
        EXPECT_NEAR(value, a / (b - 0.5) - (a + b) * std::log(c), 1e-4);
    for (const char* broken : {"+ a", "a b", "+ a d", "nan"})
        EXPECT_NE(testing::error_of([&] { parse_prefix(broken, names); }), "");
}

TEST(Formula, EveryEvolvedOneIsFiniteAndSmall) {
    const Columns awkward{{0, 0, -1, 1e-30F, 1e30F}, {0, 1, 0, -1e30F, 1e30F}, {0, -1, 1e-7F, 0, -1e30F}};
    const auto size = [&](const Formula& formula) {
        EXPECT_LE(formula.size(), max_formula_symbols);
        for (const float value : evaluate(formula, awkward)) EXPECT_TRUE(std::isfinite(value));
        return static_cast<double>(formula.size());
    };
    EXPECT_GT(evolve_formula(3, {size, size}, {300, 40}).size(), 40);
}

TEST(Evolution, FindsWhatGivesTheGrades) {
    RankingSet set;
    Random random;
    for (int query = 0; query < 20; ++query) {
        Columns rows(3);
        std::vector<int> grades;
        while (grades.size() < 20) {
            for (auto& column : rows) column.push_back(static_cast<float>(random.uniform()));
            grades.push_back(static_cast<int>(2 + 2 * (rows[0].back() - rows[2].back())));
        }
        set.add_query(rows, grades);
    }
    const RankingFitness fitness(set, {});
    EXPECT_EQ(fitness(std::vector<float>(set.grades.size())), 0);
    const auto of_weights = [&](const Weights& weights) { return fitness(weighted_sums(weights, set.columns)); };
    const Weights weights = evolve_weights(3, {of_weights, of_weights});
    EXPECT_NEAR(weights[2] / weights[0], -1, 0.05);
    EXPECT_NEAR(weights[1] / weights[0], 0, 0.05);
    const auto of_formula = [&](const Formula& formula) { return fitness(evaluate(formula, set.columns)); };
    EXPECT_NEAR(of_formula(evolve_formula(3, {of_formula, of_formula}, {500, 20})), 1, 1e-6);
}

}  // namespace
}  // namespace threadsift::learn
