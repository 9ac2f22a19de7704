#include <cmath>

#include <gtest/gtest.h>

#include "core/error.hpp"
#include "learn/classifier.hpp"
#include "learn/lda.hpp"
#include "learn/logistic.hpp"
#include "learn/mcnemar.hpp"
#include "learn/naive_bayes.hpp"
#include "learn/sampling.hpp"
#include "learn/svm.hpp"
#include "learn/term_ranking.hpp"
#include "learn/wrapper_selection.hpp"

namespace threadsift::learn {
namespace {

struct Data {
    std::vector<Row> rows;
    std::vector<int> labels;
};

// Column k marks class k, and ten more columns are noise.
Data marked_classes(std::uint32_t classes, std::uint64_t seed) {
    Random random(seed);
    Data data;
    for (std::uint32_t i = 0; i < 240; ++i) {
        data.labels.push_back(static_cast<int>(i % classes));
        data.rows.push_back({{i % classes, 1}, {classes + static_cast<std::uint32_t>(random.below(10)), 1}});
    }
    return data;
}

double accuracy_on(const Classifier& model, const Data& data) {
    double right = 0;
    for (std::size_t i = 0; i < data.rows.size(); ++i)
        right += argmax(model.probabilities(data.rows[i])) == data.labels[i];
    return right / data.rows.size();
}

TEST(Classifier, EachMethodLearnsAndSurvivesSaving) {
    for (const auto name : method_names) {
        for (const std::uint32_t classes : {2, 4}) {
            const Data data = marked_classes(classes, 1);
            const auto model = fit_classifier(parse_method(name), {data.rows, data.labels, classes + 10, classes});
            EXPECT_EQ(accuracy_on(*model, marked_classes(classes, 2)), 1) << name;
            EXPECT_NEAR(load_classifier(model->save())->probabilities(data.rows[0])[1],
                        model->probabilities(data.rows[0])[1], 0.01)
                << name;
        }
    }
}

TEST(Logistic, FitsSomeRowsWithScalesAsItWouldFitScaledCopies) {
    for (const std::uint32_t classes : {2, 4}) {
        const Data data = marked_classes(classes, 1);
        const std::vector<std::size_t> members(std::from_range, std::views::iota(5, 40));
        std::vector<float> scales(classes + 10, 2);
        for (float& scale : scales | std::views::stride(2)) scale = 0.5F;
        std::vector<Row> copies = pick(data.rows, members);
        for (Cell& cell : copies | std::views::join) cell.value *= scales[cell.column];

        const Logistic direct =
            fit_logistic(data.rows, data.labels, classes + 10, classes, {.members = members, .column_scales = scales});
        const Logistic copied = fit_logistic(copies, pick(data.labels, members), classes + 10, classes);
        for (std::uint32_t column = 0; column < classes + 10; ++column)
            EXPECT_NEAR(direct.weight(column, 1), copied.weight(column, 1) * scales[column], 1e-3);
    }
}

TEST(Classifier, AModelWhosePartsDoNotFitIsRefused) {
    const Data data = marked_classes(2, 1);
    for (const auto name : method_names) {
        const Json saved = fit_classifier(parse_method(name), {data.rows, data.labels, 12, 2})->save();
        for (const auto& [key, value] : saved.at("model").items()) {
            if (!value.is_binary()) continue;
            Json emptied = saved;
            emptied["model"][key].get_binary().clear();
            EXPECT_THROW(load_classifier(emptied)->probabilities(data.rows[0]), Error) << name << ' ' << key;
        }
    }
}

TEST(Vocabulary, FindsWhatASearchOfItsKeysFinds) {
    Random random(1);
    for (const std::size_t size : {0, 1, 2, 7, 64, 500}) {
        // The ends of the range, and neighbours that share their top bits.
        Bag terms{0, 1, 2, 3, 4, 5, 6, 0xffffffff};
        while (terms.size() < 2 * size) terms.push_back(random.next() >> 32);
        random.shuffle(terms);
        Bag held(terms.begin(), terms.begin() + size);
        const Vocabulary vocabulary(Vocabulary({&held, 1}, 1).save());
        std::ranges::sort(held);
        for (const Hash term : terms) {
            const auto found = std::ranges::find(held, term);
            EXPECT_EQ(vocabulary.column_of(term), found == held.end() ? Vocabulary::unknown : found - held.begin());
        }
    }
}

TEST(Classifier, TreeAndNetworkLearnWhatNoLineSeparates) {
    Data band;
    for (int i = 0; i < 300; ++i) {
        band.rows.push_back(i % 3 == 1 ? Row{} : Row{{0, static_cast<float>(i % 3 - 1) * 2}});
        band.labels.push_back(i % 3 == 1);
    }
    const Examples examples{band.rows, band.labels, 1};
    EXPECT_EQ(accuracy_on(*fit_classifier(parse_method("tree"), examples), band), 1);
    EXPECT_EQ(accuracy_on(*fit_classifier(parse_method("network"), examples), band), 1);
    EXPECT_LT(accuracy_on(*fit_classifier(parse_method("svm"), examples), band), 0.7);
}

TEST(Svm, ReachesTheKnownOptimum) {
    // w²/2 + 2(1 - w)² is least at w = 0.8.
    const Data data{{{{0, 1}}, {{0, -1}}}, {1, 0}};
    EXPECT_NEAR(fit_svm({data.rows, data.labels, 1}).weights[0], 2 * 0.8, 0.05);
}

TEST(NaiveBayes, GivesSmoothedLikelihoods) {
    const Data data{{{{0, 3}, {1, 1}}, {{1, 2}}}, {0, 1}};
    const auto scores = NaiveBayes(data.rows, data.labels, 2, 2).log_likelihoods(Row{{0, 2}, {1, -5}});
    EXPECT_NEAR(scores[0], 2 * std::log(4.0 / 6), 1e-5);
    EXPECT_NEAR(scores[1], 2 * std::log(1.0 / 4), 1e-5);
}

TEST(TermRanking, MatchesTheFormulas) {
    const Contingency table{30, 10, 20, 40};
    EXPECT_NEAR(term_score(TermMeasure::information_gain, table), 0.12451, 1e-5);
    EXPECT_NEAR(term_score(TermMeasure::chi_square, table), 16.66667, 1e-5);
    EXPECT_NEAR(term_score(TermMeasure::drc, table), 142.30249, 1e-5);
    EXPECT_NEAR(term_score(TermMeasure::rsv, table), 52.41687, 1e-3);
    EXPECT_TRUE(std::isfinite(term_score(TermMeasure::rsv, {5, 0, 0, 5})));

    const Data data = marked_classes(2, 1);
    EXPECT_EQ(rank_terms({data.rows, data.labels, 12}, TermMeasure::rsv, 1), std::vector<std::uint32_t>{1});
}

TEST(WrapperSelection, KeepsOnlyWhatHelps) {
    const Data data = marked_classes(2, 1);
    const std::vector<std::uint32_t> candidates{5, 1, 0, 6, 7};
    EXPECT_EQ(select_columns(parse_method("svm"), {data.rows, data.labels, 12}, candidates),
              (std::vector<std::uint32_t>{5, 1}));
    EXPECT_EQ(replicate_minorities(std::vector{0, 0, 1, 0, 1}, std::vector<std::size_t>{0, 1, 2}),
              (std::vector<std::size_t>{0, 1, 2, 2}));
    EXPECT_EQ(replicate_minorities(std::vector{0, 0, 1, 0, 1}, std::vector<std::size_t>{0, 1, 2, 3, 4}).size(), 7U);
}

TEST(McNemar, CountsOnlyDisagreements) {
    std::vector<int> truth(30, 1), one(30, 1), other(30, 1);
    std::fill_n(one.begin(), 10, 0);
    std::fill_n(other.begin() + 8, 4, 0);
    EXPECT_NEAR(mcnemar(truth, one, other).chi_square, 2.5, 1e-9);
    EXPECT_NEAR(mcnemar(truth, one, other).p, 0.11385, 1e-5);
    EXPECT_EQ(mcnemar(truth, one, one).p, 1);
}

TEST(Lda, FindsPlantedTopicsAndTheirNumber) {
    Random random(1);
    std::vector<Document> documents(300);
    for (std::size_t d = 0; d < documents.size(); ++d) {
        for (int i = 0; i < 30; ++i) documents[d].push_back(d % 3 * 10 + random.below(10));
    }
    const Lda model(Lda(documents, 30, {.topics = 3}).save());
    EXPECT_NEAR(model.perplexity(documents), 10, 0.3);
    EXPECT_EQ(argmax(model.topics_of(documents[1])), argmax(model.topics_of_word(15)));
    EXPECT_EQ(choose_topics(documents, 30, std::vector<std::uint32_t>{1, 3, 30}), 3U);
}

TEST(Lda, SamplesFromTheExactPosterior) {
    // Two words in one document share a topic with odds (α + 1) / (2β + 1) against (K - 1) α / 2β.
    const std::vector<Document> documents{{0, 1}};
    const double together = 1.5 / 2;
    const double apart = 5 * 0.5 / 1;
    constexpr int runs = 4000;
    double shared = 0;
    double last_topic = 0;
    for (std::uint64_t seed = 0; seed < runs; ++seed) {
        const Lda model(documents, 2, {.topics = 6, .alpha = 0.5, .beta = 0.5, .sweeps = 3, .seed = seed});
        shared += argmax(model.topics_of_word(0)) == argmax(model.topics_of_word(1));
        last_topic += argmax(model.topics_of_word(0)) == 5;
    }
    EXPECT_NEAR(shared / runs, together / (together + apart), 0.02);
    EXPECT_NEAR(last_topic / runs, 1.0 / 6, 0.02);
}

}  // namespace
}  // namespace threadsift::learn
