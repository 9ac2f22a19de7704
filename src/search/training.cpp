#include "search/training.hpp"

#include <numeric>

#include "learn/genetic_programming.hpp"

namespace threadsift::search {
namespace {

// The paper's main measure is MAP for grades of 2 and above.
constexpr int tuning_grade = 2;

learn::RankingSet set_of(std::span<const JudgedQuery> queries) {
    learn::RankingSet set{learn::Columns(paper_signal_names.size())};
    for (const JudgedQuery& query : queries) set.add_query(paper_columns(query.rows), query.grades);
    return set;
}

template <class Genome>
learn::Goals<Genome> goals_of(std::vector<float> (*scores)(const Genome&, const learn::Columns&),
                              const learn::RankingSet& training, const learn::RankingSet& validation,
                              const learn::Discount& discount) {
    const auto goal = [&](const learn::RankingSet& set) {
        return [&set, scores, fitness = learn::RankingFitness(set, discount)](const Genome& genome) {
            return fitness(scores(genome, set.columns));
        };
    };
    return {goal(training), goal(validation)};
}

double mean_of(const Ranker& ranker, std::span<const JudgedQuery> queries, double learn::RankingFigures::* figure) {
    double sum = 0;
    for (const JudgedQuery& query : queries) sum += figures_of(query, ranker.scores(query.rows), tuning_grade).*figure;
    return sum / std::max<double>(1, queries.size());
}

Ranker evolve_ranker(Method method, std::span<const JudgedQuery> training, std::span<const JudgedQuery> validation,
                     const TrainingOptions& options) {
    const learn::RankingSet training_set = set_of(training);
    const learn::RankingSet validation_set = set_of(validation);
    learn::Random random(options.seed);
    learn::Discount discount = options.discount;
    learn::Evolution evolution = method == Method::ga ? learn::weights_evolution : learn::formula_evolution;
    Ranker best;
    double best_precision = -1;
    for (std::size_t run = 0; run <= options.tuning_runs; ++run) {
        Ranker ranker{method, training.front().network};
        evolution.seed = random.next();
        if (method == Method::ga) {
            const auto goals = goals_of(learn::weighted_sums, training_set, validation_set, discount);
            ranker.weights = learn::evolve_weights(paper_signal_names.size(), goals, evolution);
        } else {
            const auto goals = goals_of(learn::evaluate, training_set, validation_set, discount);
            ranker.formula = learn::evolve_formula(paper_signal_names.size(), goals, evolution);
        }
        const double precision = mean_of(ranker, validation, &learn::RankingFigures::average_precision);
        if (precision > best_precision) std::tie(best, best_precision) = std::tie(ranker, precision);
        for (auto&& [k, range] : std::views::zip(discount.k, learn::Discount::ranges)) {
            k = std::lerp(range[0], range[1], random.uniform());
        }
    }
    return best;
}

}  // namespace

Ranker train_ranker(Method method, std::span<const JudgedQuery> training, std::span<const JudgedQuery> validation,
                    const TrainingOptions& options) {
    if (method != Method::learned) return evolve_ranker(method, training, validation, options);
    std::vector<JudgedQuery> all(training.begin(), training.end());
    all.append_range(validation);
    return {.learned = LearnedRanker(all)};
}

Ranker train_ranker(Method method, std::span<const JudgedQuery> queries, const TrainingOptions& options) {
    if (method == Method::learned) return {.learned = LearnedRanker(queries)};
    Split split = split_of(queries.size(), options.seed);
    split.training.append_range(split.test);
    return train_ranker(method, learn::pick(queries, split.training), learn::pick(queries, split.validation), options);
}

learn::RankingFigures figures_of(const JudgedQuery& query, std::span<const float> scores, int least_grade) {
    std::vector<int> judged = query.grades;
    judged.append_range(query.missed);
    return learn::ranking_figures(learn::pick(query.grades, learn::order_by_score(scores)), judged, least_grade);
}

double mean_ndcg(const Ranker& ranker, std::span<const JudgedQuery> queries) {
    return mean_of(ranker, queries, &learn::RankingFigures::ndcg);
}

Split split_of(std::span<const int> strata, std::uint64_t seed) {
    std::vector<std::size_t> order(strata.size());
    std::ranges::iota(order, 0);
    learn::Random(seed).shuffle(order);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return strata[i]; });
    Split split;
    const auto [training, validation, test] = std::array{&split.training, &split.validation, &split.test};
    const std::array deal{training, test, training, validation, training, test, training, validation, test, training};
    for (std::size_t i = 0; i < order.size(); ++i) deal[i % deal.size()]->push_back(order[i]);
    for (auto* part : {training, validation, test}) std::ranges::sort(*part);
    return split;
}

Split split_of(std::size_t count, std::uint64_t seed) { return split_of(std::vector<int>(count), seed); }

}  // namespace threadsift::search
