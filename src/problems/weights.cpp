#include "problems/weights.hpp"

#include <cmath>

#include "problems/lexicon.hpp"

namespace threadsift::problems {
namespace {

constexpr std::size_t most_fitted_reports = 200'000;
constexpr std::size_t least_source_reports = 200;
constexpr float rarity_power = 0.4F;
constexpr float telling_power = 0.3F;
constexpr float least_telling = 0.05F;
constexpr float prior_reports = 10;
constexpr float unknown_discount = 0.5F;
constexpr float repeat_power = 0.7F;

constexpr std::size_t point_words = 24;
constexpr std::size_t point_pairs = 6;

// Shares of a point's squared length, beside 1 for the words.
constexpr float pairs_share = 0.12F;
constexpr float symptom_share = 0.06F;
constexpr float component_share = 0.1F;
constexpr float both_share = 0.06F;
constexpr float hazard_share = 0.08F;
constexpr float vector_share = 1;

using Counts = ankerl::unordered_dense::map<std::uint32_t, float>;

// Adds, for each term, the divergence of the facet among its reports from the facet among all.
void add_divergence(std::span<const Wording* const> sample, std::uint32_t Wording::* facet, const Counts& frequency,
                    Counts& divergence) {
    ankerl::unordered_dense::map<std::uint32_t, std::vector<const Wording*>> by_value;
    for (const Wording* wording : sample) by_value[wording->*facet].push_back(wording);
    if (by_value.size() < 2) return;
    // Every value that a term never meets adds the same, in proportion to its share. That is added for all of them
    // first, and taken back for the values that it does meet.
    const auto unmet = [](float reports) {
        const float ratio = prior_reports / (reports + prior_reports);
        return ratio * std::log(ratio);
    };
    for (const auto& [term, reports] : frequency) divergence[term] += unmet(reports);
    for (const auto& [value, wordings] : by_value) {
        const float overall = static_cast<float>(wordings.size()) / static_cast<float>(sample.size());
        Counts together;
        for (const Wording* wording : wordings) {
            for (const Terms* terms : {&wording->words, &wording->pairs}) {
                for (const Term& term : *terms) ++together[term.id];
            }
        }
        for (const auto& [term, count] : together) {
            const auto found = frequency.find(term);
            if (found == frequency.end()) continue;
            const float share = (count + (prior_reports * overall)) / (found->second + prior_reports);
            divergence[term] += (share * std::log(share / overall)) - (overall * unmet(found->second));
        }
    }
}

}  // namespace

Weights::Weights(std::span<const Wording* const> wordings) {
    const std::vector sample(std::from_range,
                             wordings | std::views::stride(1 + (wordings.size() / most_fitted_reports)));
    const auto total = static_cast<float>(sample.size());

    Counts frequency;
    for (const Wording* wording : sample) {
        for (const Terms* terms : {&wording->words, &wording->pairs}) {
            for (const Term& term : *terms) ++frequency[term.id];
        }
        // What all reports share tells none apart. The prior keeps a handful of like reports from cancelling out.
        mean_vector_.resize(std::max(mean_vector_.size(), wording->vector.size()));
        for (std::size_t i = 0; i < wording->vector.size(); ++i) {
            mean_vector_[i] += wording->vector[i] / (total + prior_reports);
        }
    }
    std::erase_if(frequency, [](const auto& entry) { return entry.second < 2; });
    Counts divergence;
    add_divergence(sample, &Wording::symptom, frequency, divergence);
    add_divergence(sample, &Wording::component, frequency, divergence);

    const auto weight = [&](float count, float telling) {
        return std::pow(std::log(2 + (total / count)), rarity_power) *
               std::pow(std::max(telling, 0.F) + least_telling, telling_power);
    };
    for (const auto& [term, count] : frequency) weights_[term] = weight(count, divergence[term]);
    weights_[unknown_term] = unknown_discount * weight(1, 0);
}

Weights::Weights(const Terms& terms, text::Vector mean_vector) : mean_vector_(std::move(mean_vector)) {
    weights_.reserve(terms.size());
    for (const Term& term : terms) weights_[term.id] = term.weight;
}

Terms Weights::terms() const {
    Terms terms;
    for (const auto& [id, weight] : weights_) terms.push_back({id, weight});
    return terms;
}

void Weights::append_block(Terms& point, Terms terms, std::size_t count, float share) const {
    for (Term& term : terms) {
        const auto found = weights_.find(term.id);
        term.weight = (term.weight > 1 ? std::pow(term.weight, repeat_power) : term.weight) *
                      (found == weights_.end() ? weights_.at(unknown_term) : found->second);
    }
    keep_heaviest(terms, count);
    float squares = 0;
    for (const Term& term : terms) squares += term.weight * term.weight;
    for (const Term& term : terms) point.push_back({term.id, term.weight * std::sqrt(share / squares)});
}

Centre Weights::point_of(const Wording& wording) const {
    Centre point;
    append_block(point.terms, wording.words, point_words, 1);
    append_block(point.terms, wording.pairs, point_pairs, pairs_share);
    const std::uint32_t both =
        wording.symptom != 0 && wording.component != 0 ? term_id(wording.symptom ^ wording.component) : 0;
    for (const auto& [id, share] : {std::pair{wording.symptom, symptom_share},
                                    {wording.component, component_share},
                                    {both, both_share},
                                    {wording.hazard, hazard_share}}) {
        if (id != 0) point.terms.push_back({id, std::sqrt(share)});
    }
    collapse(point.terms);

    if (wording.vector.size() == mean_vector_.size() && !mean_vector_.empty()) {
        point.vector = wording.vector;
        for (std::size_t i = 0; i < mean_vector_.size(); ++i) point.vector[i] -= mean_vector_[i];
        const float scale = std::sqrt(vector_share / text::dot(point.vector, point.vector));
        for (float& value : point.vector) value *= scale;
    }
    point.measure();
    if (point.length == 0) return point;
    for (Term& term : point.terms) term.weight /= point.length;
    for (float& value : point.vector) value /= point.length;
    point.measure();
    return point;
}

SourceWeights SourceWeights::fit(std::span<const Report> reports) {
    std::map<Hash, std::vector<const Wording*>> wordings;
    for (const Report& report : reports) {
        for (const Hash source : {report.source, all_sources}) wordings[source].push_back(&report.wording);
    }
    SourceWeights weights;
    weights.by_source[all_sources] = Weights(wordings[all_sources]);
    for (const auto& [source, own] : wordings) {
        if (own.size() >= least_source_reports && own.size() < reports.size()) weights.by_source[source] = Weights(own);
    }
    return weights;
}

Centre SourceWeights::point_of(const Report& report) const {
    return by_source.at(by_source.contains(report.source) ? report.source : all_sources).point_of(report.wording);
}

}  // namespace threadsift::problems
