#include <cmath>

#include <gtest/gtest.h>

#include "learn/boosted_trees.hpp"
#include "learn/logistic.hpp"
#include "learn/metrics.hpp"
#include "learn/minimize.hpp"
#include "learn/sampling.hpp"

namespace threadsift::learn {
namespace {

TEST(Vocabulary, DropsRareTermsAndWeighsTheRest) {
    const std::vector<Bag> bags{{1, 2, 3, 3}, {1, 2}, {1}};
    const Vocabulary vocabulary(Vocabulary(bags, 2).save());
    ASSERT_EQ(vocabulary.size(), 2);
    const Row row = vocabulary.tf_idf(Bag{2, 1, 2, 3});
    EXPECT_NEAR(row[1].value / row[0].value, (1 + std::log(2)) * (1 + std::log(4.0 / 3)), 1e-5);
    EXPECT_NEAR(std::hypot(row[0].value, row[1].value), 1, 1e-6);
}

TEST(Minimize, FindsTheBottomOfRosenbrocksValley) {
    const auto x = minimize(
        [](std::span<const double> at, std::span<double> gradient) {
            const double across = at[1] - at[0] * at[0];
            gradient[0] = -2 * (1 - at[0]) - 400 * at[0] * across;
            gradient[1] = 200 * across;
            return std::pow(1 - at[0], 2) + 100 * across * across;
        },
        {-1.2, 1});
    EXPECT_NEAR(x[0], 1, 1e-3);
    EXPECT_NEAR(x[1], 1, 1e-3);
}

TEST(Logistic, RecoversTheFrequenciesOfItsData) {
    // Without the column the three classes are 6:3:1; with it, 1:1:8.
    std::vector<Row> rows;
    std::vector<int> labels;
    for (int i = 0; i < 5000; ++i) {
        const int digit = i / 2 % 10;
        rows.push_back(i % 2 == 0 ? Row{} : Row{{0, 1}});
        labels.push_back(i % 2 == 0 ? (digit < 6 ? 0 : digit < 9 ? 1 : 2) : std::min(digit, 2));
    }
    const Logistic model = Logistic::load(fit_logistic(rows, labels, 1, 3, {.c = 100}).save());
    EXPECT_NEAR(model.probabilities(rows[0])[1], 0.3, 0.01);
    EXPECT_NEAR(model.probabilities(rows[1])[2], 0.8, 0.01);

    for (int& label : labels) label = label == 2 ? 1 : 0;
    EXPECT_NEAR(fit_logistic(rows, labels, 1, 2, {.c = 100}).probabilities(rows[0])[1], 0.1, 0.01);
}

TEST(BoostedTrees, LearnsAStepAndWhereUnknownValuesBelong) {
    Random random;
    std::vector<std::vector<float>> rows;
    std::vector<float> targets;
    for (int i = 0; i < 600; ++i) {
        const auto x = static_cast<float>(random.uniform());
        rows.push_back({i % 5 == 0 ? NAN : x, static_cast<float>(random.uniform())});
        targets.push_back(i % 5 == 0 ? 7.0F : x > 0.5 ? 3.0F : 0.0F);
    }
    const BoostedTrees trees(
        BoostedTrees(rows, targets,
                     {.goal = BoostingOptions::Goal::regression, .rounds = 60, .learning_rate = 0.2, .column_share = 1})
            .save());
    EXPECT_NEAR(trees.score(std::array{0.2F, 0.5F}), 0, 0.1);
    EXPECT_NEAR(trees.score(std::array{0.8F, 0.5F}), 3, 0.1);
    EXPECT_NEAR(trees.score(std::array{NAN, 0.5F}), 7, 0.1);
    EXPECT_GT(trees.contributions(std::array{NAN, 0.5F})[0], 3);
}

TEST(Metrics, MatchWorkedValues) {
    const std::vector labels{1, 1, 1, 0, 0};
    const std::vector scores{0.95F, 0.65F, 0.35F, 0.65F, 0.05F};
    EXPECT_DOUBLE_EQ(auc(labels, scores), 4.5 / 6);
    EXPECT_DOUBLE_EQ(confusion_at(labels, scores, 0.3).f(2), 15.0 / 16);
    EXPECT_DOUBLE_EQ(confusion_at(labels, scores, 0.5).accuracy(), 0.6);
    EXPECT_NEAR(calibration_error(labels, scores), (0.05 + 0.3 + 0.65 + 0.05) / 5, 1e-6);
}

TEST(Folds, TestEachExampleOnceAndShareOutTheRareLabel) {
    std::vector<int> labels(20);
    std::fill_n(labels.begin(), 4, 1);
    std::vector<int> tested(labels.size());
    for (const Fold& fold : stratified_folds(labels, 4)) {
        EXPECT_EQ(std::ranges::count(pick(labels, fold.test), 1), 1);
        EXPECT_EQ(fold.train.size(), 15);
        for (const std::size_t i : fold.test) ++tested[i];
    }
    EXPECT_EQ(tested, std::vector(labels.size(), 1));
}

}  // namespace
}  // namespace threadsift::learn
