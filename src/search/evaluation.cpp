#include "search/evaluation.hpp"

#include "learn/classifier.hpp"

namespace threadsift::search {
namespace {

// The paper's baseline: it learns one query's grades from the terms of its threads, and scores the grade it expects.
std::vector<float> svm_scores(const JudgedQuery& training, const JudgedQuery& test) {
    const learn::Vocabulary vocabulary(training.terms, 1);
    std::vector<learn::Row> rows;
    rows.reserve(training.terms.size());
    for (const learn::Bag& terms : training.terms) rows.push_back(vocabulary.tf_idf(terms));
    const auto svm =
        learn::fit_classifier(learn::parse_method("svm"), {rows, training.grades, vocabulary.size(), max_grade + 1});
    std::vector<float> scores;
    for (const learn::Bag& terms : test.terms) {
        float& expected = scores.emplace_back();
        for (const auto [grade, chance] : std::views::enumerate(svm->probabilities(vocabulary.tf_idf(terms))))
            expected += static_cast<float>(grade) * chance;
    }
    return scores;
}

}  // namespace

Experiment split_by_query(std::span<const JudgedQuery> queries, std::uint64_t seed) {
    const Split split = split_of(queries.size(), seed);
    return {learn::pick(queries, split.training), learn::pick(queries, split.validation),
            learn::pick(queries, split.test)};
}

Experiment split_by_thread(std::span<const JudgedQuery> queries, std::uint64_t seed) {
    Experiment experiment{.by_thread = true};
    learn::Random random(seed);
    for (const JudgedQuery& query : queries) {
        const Split split = split_of(query.grades, random.next());
        experiment.training.push_back(query.part(split.training));
        experiment.validation.push_back(query.part(split.validation));
        experiment.test.push_back(query.part(split.test));
    }
    return experiment;
}

Experiment across_forums(std::span<const JudgedQuery> learned_from, std::span<const JudgedQuery> tested,
                         std::uint64_t seed) {
    Experiment experiment = split_by_query(learned_from, seed);
    experiment.training.append_range(experiment.test);
    experiment.test.assign_range(tested);
    return experiment;
}

Trial try_ranker(const Experiment& experiment, const Ranker& ranker) {
    Trial trial{.model = ranker.describe()};
    for (const JudgedQuery& query : experiment.test) trial.scores.push_back(ranker.scores(query.rows));
    return trial;
}

Trial train_and_try(const Experiment& experiment, Method method, const TrainingOptions& options) {
    if (method == Method::learned || !experiment.by_thread) {
        return try_ranker(experiment, train_ranker(method, experiment.training, experiment.validation, options));
    }
    return {parallel_map(experiment.test.size(), [&](std::size_t i) {
        if (experiment.test[i].rows.empty()) return std::vector<float>();
        if (method == Method::svm) return svm_scores(experiment.training[i], experiment.test[i]);
        return train_ranker(method, {&experiment.training[i], 1}, {&experiment.validation[i], 1}, options)
            .scores(experiment.test[i].rows);
    })};
}

Comparison compare(const Experiment& experiment, const Trial& trial, const Trial& baseline, int least_grade) {
    Comparison comparison;
    std::vector<double> own;
    std::vector<double> baselines;
    const auto queries = static_cast<double>(experiment.test.size());
    for (std::size_t i = 0; i < experiment.test.size(); ++i) {
        const learn::RankingFigures figures = figures_of(experiment.test[i], trial.scores[i], least_grade);
        comparison.mean.average_precision += figures.average_precision / queries;
        comparison.mean.ndcg += figures.ndcg / queries;
        comparison.mean.precision += figures.precision / queries;
        comparison.mean.reciprocal_rank += figures.reciprocal_rank / queries;
        own.push_back(figures.average_precision);
        baselines.push_back(figures_of(experiment.test[i], baseline.scores[i], least_grade).average_precision);
        comparison.baseline_map += baselines.back() / queries;
    }
    comparison.p_value = learn::paired_p_value(own, baselines);
    return comparison;
}

}  // namespace threadsift::search
