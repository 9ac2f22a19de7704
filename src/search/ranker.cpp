#include "search/ranker.hpp"

#include "learn/ranking_metrics.hpp"
#include "learn/soundness.hpp"

namespace threadsift::search {
namespace {

constexpr std::string_view formula_4_8 =
    "+ + + + + * 3 lsim nou * 2.5 osim waod "
    "log / + + noa wanp * nop log wabt nop "
    "log + / + abt pfq log wabt / + + lsim waod anf aod";

std::string describe_weights(const learn::Weights& weights) {
    const std::vector<float> sizes(std::from_range,
                                   weights | std::views::transform([](float w) { return std::abs(w); }));
    std::string text;
    for (const std::size_t i : learn::order_by_score(sizes)) {
        text += weights[i] < 0 ? " - " : text.empty() ? "" : " + ";
        text += fmt::format("{:.2f} * {}", sizes[i], paper_signal_names[i]);
    }
    return text;
}

}  // namespace

Method parse_method(std::string_view name) {
    if (name.empty()) return Method::learned;
    const auto* found = std::ranges::find(method_names, name);
    if (found == method_names.end())
        throw UsageError("there is no method '{}'; choose one of {}", name, fmt::join(method_names, ", "));
    return static_cast<Method>(found - method_names.begin());
}

std::string task_of(Method method) {
    return method == Method::learned ? "rank" : fmt::format("rank-{}", name_of(method));
}

learn::Columns paper_columns(std::span<const SignalRow> rows) {
    learn::Columns columns(paper_signal_names.size());
    if (rows.empty()) return columns;
    for (std::size_t j = 0; j < columns.size(); ++j) {
        for (const SignalRow& row : rows) columns[j].push_back(row[j]);
        const auto [least, most] = std::ranges::minmax(columns[j]);
        for (float& value : columns[j]) value = most > least ? (value - least) / (most - least) : 0;
    }
    return columns;
}

std::vector<float> Ranker::scores(std::span<const SignalRow> rows) const {
    if (method == Method::ga) return learn::weighted_sums(weights, paper_columns(rows));
    if (!formula.empty()) return learn::evaluate(formula, paper_columns(rows));
    std::vector<float> scores;
    for (const SignalRow& row : rows) {
        scores.push_back(method == Method::learned ? learned.score(row) : row[method == Method::bm25 ? osim : lsim]);
    }
    return scores;
}

std::string Ranker::describe() const {
    return formula.empty() ? describe_weights(weights) : learn::to_infix(formula, paper_signal_names);
}

Json Ranker::save() const {
    if (method == Method::learned) return learned.save();
    Json saved{{"local", network == Network::local}};
    if (method == Method::ga) saved["weights"] = weights;
    if (method == Method::gp) saved["formula"] = learn::to_prefix(formula, paper_signal_names);
    return saved;
}

Ranker load_ranker(const Models& models, Method method) {
    Ranker ranker{method};
    if (method == Method::learned) ranker.learned = LearnedRanker(models.load(task_of(method)));
    if (method == Method::formula) {
        ranker.network = Network::local;  // as in Table 4.16, where it comes from
        ranker.formula = learn::parse_prefix(formula_4_8, paper_signal_names);
    }
    if (method == Method::ga || method == Method::gp) {
        const Json saved = models.load(task_of(method));
        ranker.network = saved.at("local") == true ? Network::local : Network::global;
        if (method == Method::ga) ranker.weights = saved.at("weights").get<learn::Weights>();
        learn::require_sound(method != Method::ga || ranker.weights.size() == paper_signal_names.size());
        if (method == Method::gp)
            ranker.formula = learn::parse_prefix(saved.at("formula").get<std::string>(), paper_signal_names);
    }
    return ranker;
}

}  // namespace threadsift::search
