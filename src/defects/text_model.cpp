#include "defects/text_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "learn/soundness.hpp"

namespace threadsift::defects {
namespace {

using Lengths = std::array<float, block_count>;

// In the order of Block. Chosen by cross-validation.
constexpr Lengths linear_lengths{1, 0.5F, 0.55F, 0.3F, 0.4F, 0.45F, 0.6F, 0.55F};
constexpr Lengths network_lengths{0, 0, 3, 0, 0, 1.5F};
constexpr float linear_vector_length = 0.9F;
constexpr float network_vector_length = 8;

float length_of(const Lengths& lengths, Block block) { return lengths[static_cast<std::size_t>(block)]; }

learn::Vocabulary vocabulary_of(std::span<const Report> reports, const Lengths& lengths, std::uint32_t min_threads) {
    const auto bags = parallel_map(reports.size(), [&](std::size_t i) {
        learn::Bag bag;
        bag.reserve(reports[i].terms.size());
        for (const Term& term : reports[i].terms) {
            if (length_of(lengths, term.block) > 0) bag.push_back(term.hash);
        }
        return bag;
    });
    return {bags, min_threads};
}

// Sublinear TF-IDF, with each block scaled to its length.
learn::Row weigh(const Report& report, const learn::Vocabulary& vocabulary, const Lengths& lengths) {
    struct Hit {
        std::uint32_t column;
        float value;
        Block block;
    };
    thread_local std::vector<Hit> hit_room;
    thread_local std::vector<std::uint16_t> cell_room;
    if (hit_room.size() < report.terms.size()) hit_room.resize(report.terms.size());
    if (cell_room.size() < vocabulary.size()) cell_room.resize(vocabulary.size());
    const std::span hits(hit_room);
    const std::span cell_of_column(cell_room);  // 1 + the index in the row; all 0 between calls

    for (const Term& term : report.terms) vocabulary.prefetch(term.hash);
    std::size_t found = 0;
    for (const Term& term : report.terms) {
        if (length_of(lengths, term.block) == 0) continue;
        const std::uint32_t column = vocabulary.column_of(term.hash);
        hits[found] = {column, report.statements[term.place.statement].prominence, term.block};
        found += column != learn::Vocabulary::unknown;
    }

    learn::Row row(found);
    std::vector<Block> blocks(found);
    std::size_t cells = 0;
    for (const auto [column, value, block] : hits.first(found)) {
        std::uint16_t& cell = cell_of_column[column];
        cells += cell == 0;
        cell += (cell == 0) * cells;
        row[cell - 1] = {column, row[cell - 1].value + value};
        blocks[cell - 1] = block;
    }
    row.resize(cells);

    Lengths scales{};
    for (std::size_t i = 0; i < row.size(); ++i) {
        auto& [column, value] = row[i];
        cell_of_column[column] = 0;
        value = (value > 1 ? 1 + std::log(value) : value) * vocabulary.idf(column);
        scales[static_cast<std::size_t>(blocks[i])] += value * value;
    }
    for (std::size_t block = 0; block < block_count; ++block)
        scales[block] = lengths[block] / std::sqrt(scales[block] + 1);
    for (std::size_t i = 0; i < row.size(); ++i) row[i].value *= length_of(scales, blocks[i]);
    return row;
}

std::size_t index_of(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, name) - names.begin();
}

}  // namespace

TermSpace::TermSpace(std::span<const Report> reports, std::uint32_t min_threads)
    : terms_(vocabulary_of(reports, linear_lengths, min_threads)), reads_vector_(!reports.front().vector.empty()) {
    if (reads_vector_) cues_ = vocabulary_of(reports, network_lengths, min_threads);
}

TermSpace::TermSpace(const Json& saved)
    : terms_(saved.at("terms")), cues_(saved.at("cues")), reads_vector_(saved.at("reads_vector")) {}

Json TermSpace::save() const {
    return {{"terms", terms_.save()}, {"cues", cues_.save()}, {"reads_vector", reads_vector_}};
}

std::uint32_t TermSpace::columns() const { return terms_.size() + (reads_vector_ ? text::vector_size : 0); }
std::uint32_t TermSpace::network_columns() const { return cues_.size() + text::vector_size; }

learn::Row TermSpace::row(const Report& report) const {
    learn::Row row = weigh(report, terms_, linear_lengths);
    if (reads_vector_) learn::append_dense(row, terms_.size(), report.vector, linear_vector_length);
    return row;
}

learn::Row TermSpace::network_row(const Report& report) const {
    if (!reads_vector_) return {};
    learn::Row row = weigh(report, cues_, network_lengths);
    learn::append_dense(row, cues_.size(), report.vector, network_vector_length);
    return row;
}

std::vector<float> Weights::scores(const learn::Row& row, const learn::Row& network_row,
                                   std::span<const float> base) const {
    std::vector<float> scores = linear.scores(row);
    for (std::size_t k = 1; k < base.size(); ++k) scores[k] += trust * (base[k] - base[0]);
    const auto blend = [&](std::span<const float> outputs, float share) {
        std::vector<float> sums(scores.size(), 1e-6F);
        for (std::size_t k = 0; k < outputs.size(); ++k) sums[partners.class_of_output[k]] += outputs[k];
        for (std::size_t k = 1; k < scores.size(); ++k)
            scores[k] = std::lerp(scores[k], std::log(sums[k] / sums[0]), share);
    };
    if (partners.kinds) blend(partners.kinds->probabilities(row), partners.kind_share);
    if (partners.networks) {
        std::vector<float> outputs(partners.class_of_output.size());
        for (const learn::NeuralNetwork& network : *partners.networks)
            std::ranges::transform(outputs, network.probabilities(network_row), outputs.begin(), std::plus{});
        blend(outputs, partners.network_share);
    }
    if (scores.size() == 2) scores[1] = slope * scores[1] + shift;
    return scores;
}

TextModel TextModel::load(const Json& saved) {
    TextModel model{
        .classes = saved.at("classes"),
        .space = TermSpace(saved.at("space")),
        .weights = {.linear = learn::Logistic::load(saved.at("linear")),
                    .partners = {saved.at("kind_share"), saved.at("network_share"), saved.at("class_of_output")},
                    .trust = saved.at("trust"),
                    .slope = saved.at("slope"),
                    .shift = saved.at("shift")}};
    Partners& partners = model.weights.partners;
    if (saved.contains("kinds"))
        partners.kinds = std::make_shared<learn::Logistic>(learn::Logistic::load(saved.at("kinds")));
    if (const Json& networks = member(saved, "networks"); !networks.is_null())
        partners.networks = std::make_shared<Networks>(networks.begin(), networks.end());
    if (saved.contains("base")) model.base = std::make_shared<TextModel>(load(saved.at("base")));

    const std::size_t classes = model.classes.size();
    const auto is_class = [&](int label) { return label >= 0 && std::cmp_less(label, classes); };
    learn::require_sound(classes >= 2 && classes == model.weights.linear.classes &&
                         std::ranges::all_of(partners.class_of_output, is_class) &&
                         (!partners.kinds || partners.kinds->classes == partners.class_of_output.size()));
    return model;
}

Json TextModel::save() const {
    const Partners& partners = weights.partners;
    Json saved{{"classes", classes},
               {"space", space.save()},
               {"linear", weights.linear.save()},
               {"trust", weights.trust},
               {"slope", weights.slope},
               {"shift", weights.shift},
               {"kind_share", partners.kind_share},
               {"network_share", partners.network_share},
               {"class_of_output", partners.class_of_output}};
    if (partners.kinds) saved["kinds"] = partners.kinds->save();
    if (partners.networks) {
        for (const learn::NeuralNetwork& network : *partners.networks) saved["networks"].push_back(network.save());
    }
    // A copy, so that a later release's shipped model cannot change what the corrections mean.
    if (base) saved["base"] = base->save();
    return saved;
}

std::vector<float> TextModel::scores(const Report& report) const {
    return weights.scores(space.row(report), weights.partners.networks ? space.network_row(report) : learn::Row(),
                          base ? base->scores_as(report, classes) : std::vector<float>());
}

std::vector<float> TextModel::probabilities(const Report& report) const {
    std::vector<float> values = scores(report);
    learn::softmax(values);
    return values;
}

std::vector<float> TextModel::scores_as(const Report& report, std::span<const std::string> wanted) const {
    std::vector<float> own = scores(report);
    own.push_back(std::accumulate(own.begin(), own.end(), 0.0F) / static_cast<float>(own.size()));
    return {std::from_range,
            wanted | std::views::transform([&](const std::string& name) { return own[index_of(classes, name)]; })};
}

std::vector<float> TextModel::contributions(const Report& report, std::string_view name) const {
    std::vector<float> added(report.terms.size());
    const auto label = static_cast<std::uint32_t>(index_of(classes, name));
    if (label == classes.size()) return added;
    if (base)
        std::ranges::transform(base->contributions(report, name), added.begin(),
                               [&](float part) { return weights.trust * part; });

    ankerl::unordered_dense::map<std::uint32_t, float> share;  // of a cell's value, for each term behind it
    for (const Term& term : report.terms) ++share[space.column_of(term)];
    for (const auto [column, value] : space.row(report)) {
        if (share.contains(column)) share[column] = value / share[column];
    }
    const auto count = static_cast<float>(classes.size());
    for (std::size_t t = 0; t < added.size(); ++t) {
        if (const std::uint32_t column = space.column_of(report.terms[t]); column != learn::Vocabulary::unknown) {
            float all = 0;
            for (std::uint32_t k = 0; k < classes.size(); ++k) all += weights.linear.weight(column, k);
            added[t] += share[column] * (count * weights.linear.weight(column, label) - all) / (count - 1);
        }
        added[t] *= weights.slope;
    }
    return added;
}

}  // namespace threadsift::defects
