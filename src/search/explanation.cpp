#include "search/explanation.hpp"

#include <map>

namespace threadsift::search {
namespace {

constexpr float least_effect = 0.05F;

Json word_counts(const Index& index, const Query& query, DocumentId id, bool with_forms) {
    Json words = Json::array();
    for (const Keyword& keyword : query.keywords) {
        Posting posting{};
        bool as_typed = true;
        for (const WeightedTerm& form : keyword.forms | std::views::take(with_forms ? keyword.forms.size() : 1)) {
            posting = index.posting(form.term, id);
            if (posting.total() > 0) break;
            as_typed = false;
        }
        words.push_back({{"word", keyword.spelling},
                         {"title", int{posting.title}},
                         {"opening", int{posting.opening}},
                         {"replies", int{posting.replies}},
                         {"other_form", posting.total() > 0 && !as_typed}});
    }
    return words;
}

Json reasons_of(const LearnedRanker& ranker, const SignalRow& row) {
    std::map<std::string_view, float> effects;
    for (const auto [signal, effect] : std::views::zip(all_signals(), ranker.contributions(row)))
        effects[signal.reason] += effect;
    std::vector<std::pair<std::string_view, float>> sorted(effects.begin(), effects.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return std::abs(entry.second); });
    Json reasons = Json::array();
    for (const auto& [reason, effect] : sorted) {
        if (std::abs(effect) >= least_effect) reasons.push_back({{"reason", reason}, {"effect", rounded(effect)}});
    }
    return reasons;
}

}  // namespace

Json explain(const Index& index, const Ranker& ranker, const Query& query, const Hit& hit) {
    const bool is_learned = ranker.method == Method::learned;
    Json explanation{{"words", word_counts(index, query, hit.id, is_learned)}};
    if (hit.signals.empty()) return explanation;
    if (is_learned) {
        explanation["reasons"] = reasons_of(ranker.learned, hit.signals);
    } else {
        explanation["formula"] = ranker.describe();
        for (const auto [name, value] : std::views::zip(paper_signal_names, hit.signals))
            explanation["signals"][name] = rounded(value);
    }
    return explanation;
}

std::string describe_explanation(const Json& explanation) {
    std::string text;
    for (const Json& word : explanation.at("words")) {
        std::vector<std::string> places;
        for (const char* field : {"title", "opening", "replies"}) {
            if (word.at(field) != 0) places.push_back(fmt::format("{} {}", field, word.at(field).get<int>()));
        }
        if (places.empty()) places.emplace_back("absent");
        text += fmt::format("     {}: {}{}\n", word.at("word").get<std::string>(), fmt::join(places, ", "),
                            word.at("other_form") == true ? " (in another form)" : "");
    }
    for (const Json& reason : member(explanation, "reasons")) {
        text +=
            fmt::format("     {:+.2f} {}\n", reason.at("effect").get<double>(), reason.at("reason").get<std::string>());
    }
    if (!explanation.contains("signals")) return text;
    std::vector<std::string> signals;
    for (const auto& entry : explanation.at("signals").items()) {
        signals.push_back(fmt::format("{} {:g}", entry.key(), entry.value().get<double>()));
    }
    return fmt::format("{}     {}\n     score = {}\n", text, fmt::join(signals, ", "),
                       explanation.at("formula").get<std::string>());
}

}  // namespace threadsift::search
