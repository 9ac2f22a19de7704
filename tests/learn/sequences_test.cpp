#include <cmath>

#include <gtest/gtest.h>

#include "learn/dense.hpp"
#include "learn/hmm.hpp"
#include "learn/sampling.hpp"
#include "learn/text_network.hpp"

namespace threadsift::learn {
namespace {

constexpr int states = 3;

std::vector<StatePath> all_paths(std::size_t length) {
    std::vector<StatePath> paths(static_cast<std::size_t>(std::pow(states, length)));
    for (std::size_t number = 0; number < paths.size(); ++number)
        for (std::size_t left = number; paths[number].size() < length; left /= states)
            paths[number].push_back(left % states);
    return paths;
}

TEST(Hmm, CountsTransitionsWithSmoothingAndSkipsUnknownStates) {
    const Hmm hmm(Hmm(std::vector<StatePath>{{0, 1, 1}, {0, 1, -1, 2}}, states).save());
    EXPECT_NEAR(std::exp(hmm.log_transition(states, states, 0)), 3.0 / 5, 1e-9);
    EXPECT_NEAR(std::exp(hmm.log_transition(states, 0, 1)), 3.0 / 5, 1e-9);
    EXPECT_NEAR(std::exp(hmm.log_transition(states, 1, 2)), 1.0 / 4, 1e-9);
}

TEST(Hmm, ViterbiAgreesWithEnumerationInBothOrders) {
    Random random;
    for (int trial = 0; trial < 100; ++trial) {
        std::vector<StatePath> training(8, StatePath(5));
        for (StatePath& path : training)
            for (int& state : path) state = static_cast<int>(random.below(states));
        const Hmm hmm(training, states, 1 + trial % 2);
        const double gamma = 4 * random.uniform();
        std::vector<std::vector<float>> emissions(1 + random.below(5), std::vector<float>(states));
        for (auto& scores : emissions)
            for (float& score : scores) score = static_cast<float>(-2 * random.uniform());
        const auto score_of = [&](const StatePath& path) {
            double score = 0;
            for (std::size_t i = 0; i < path.size(); ++i)
                score += emissions[i][path[i]] + gamma * hmm.log_transition(i > 1 ? path[i - 2] : states,
                                                                            i > 0 ? path[i - 1] : states, path[i]);
            return score;
        };
        double best = -1e9;
        for (const StatePath& path : all_paths(emissions.size())) best = std::max(best, score_of(path));
        EXPECT_NEAR(score_of(hmm.decode(emissions, gamma)), best, 1e-9);
    }
}

TEST(Chain, ForwardBackwardAgreesWithEnumeration) {
    const Chain chain{4, states, [](std::size_t position, int from, int to) {
                          return 2 * std::sin(17.0 * position + 5 * from + 11 * to * to);
                      }};
    double total = 0;
    double through_step = 0;
    for (const StatePath& path : all_paths(chain.length)) {
        double score = 0;
        for (std::size_t i = 0; i < path.size(); ++i) score += chain.score(i, i > 0 ? path[i - 1] : states, path[i]);
        total += std::exp(score);
        if (path[1] == 2 && path[2] == 0) through_step += std::exp(score);
    }
    const ChainPosterior posterior = forward_backward(chain);
    EXPECT_NEAR(posterior.log_total, std::log(total), 1e-9);
    EXPECT_NEAR(posterior.step(2, 2, 0), through_step / total, 1e-9);
}

TEST(TextNetwork, LearnsWordOrderAndItsTableAgreesWithPlainScores) {
    Random random;
    std::vector<TextExample> examples(700);
    std::vector<const TextExample*> training;
    for (TextExample& example : examples) {
        for (int i = 0; i < 6; ++i) example.words.push_back(3 + random.below(5));
        example.label = static_cast<int>(random.below(2));
        const std::size_t place = 1 + random.below(3);
        example.words[place + example.label] = 1;
        example.words[place + 1 - example.label] = 2;
        if (training.size() < 600) training.push_back(&example);
    }
    const TextNetwork network(TextNetwork(training, {.words = 8}, {}, 1).save());
    int right = 0;
    for (const TextExample& example : std::span(examples).last(100)) {
        const std::vector<float> scores = network.scores(example);
        right += (scores[1] > scores[0]) == example.label;
        EXPECT_NEAR(scores[1], network.plain_scores(example)[1], 1e-4);
    }
    EXPECT_GE(right, 95);
}

TEST(Standardizer, CentresScalesAndFillsIn) {
    const Dense low{1, NAN};
    const Dense high{5, 7};
    const Standardizer standardizer(Standardizer(std::array{&low, &high}).save());
    Dense row{7, NAN};
    standardizer.apply(row);
    EXPECT_NEAR(row[0], 2, 1e-3);
    EXPECT_EQ(row[1], 0);
}

TEST(DenseNetwork, LearnsExclusiveOr) {
    std::vector<DenseExample> examples(640);
    const auto example_of = [](bool one, bool other) {
        DenseExample example{Dense(4, one ? 1 : -1), {0, 0}, one != other};
        example.inputs.resize(8, other ? 1 : -1);
        return example;
    };
    std::vector<const DenseExample*> training(examples.size());
    for (std::size_t i = 0; i < examples.size(); ++i) {
        examples[i] = example_of(i % 2 == 0, i % 4 < 2);
        training[i] = &examples[i];
    }
    const DenseNetwork network(DenseNetwork(training, 1).save());
    for (const DenseExample& example : std::span(examples).first(4))
        EXPECT_GT(network.probabilities(example)[example.label], 0.55);
}

TEST(Choices, SharesMatchHowOftenEachWasChosen) {
    const std::vector<Dense> options{{1}, {0}};
    const std::vector<Choice> choices{{options, 0}, {options, 0}, {options, 0}, {options, 1}};
    EXPECT_NEAR(choice_shares(fit_choices(choices, 1, 1e6), options)[0], 0.75, 1e-2);
}

}  // namespace
}  // namespace threadsift::learn
