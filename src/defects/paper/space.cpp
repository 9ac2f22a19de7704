#include "defects/paper/space.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "learn/moments.hpp"
#include "learn/sampling.hpp"
#include "learn/soundness.hpp"

namespace threadsift::defects::paper {
namespace {

constexpr std::size_t min_threads_of_forum = 20;
constexpr std::uint32_t min_threads_of_term = 3;
constexpr std::size_t max_topic_documents = 4000;
constexpr std::array<std::uint32_t, 5> topic_choices{10, 20, 40, 60, 80};
// Z-scores are cut off here and divided by it, so that every feature lies between -1 and 1.
constexpr float max_z = 3;

std::vector<float> norm_of(std::span<const Measures* const> threads) {
    std::vector<learn::Moments> columns(std::ranges::distance(threads.front()->values | std::views::join));
    for (const Measures* measures : threads) {
        for (auto column = columns.begin(); const float value : measures->values | std::views::join)
            column++->add(value);
    }
    std::vector<float> norm;
    for (const learn::Moments& column : columns) {
        norm.push_back(column.mean());
        norm.push_back(std::sqrt(column.variance()));
    }
    return norm;
}

}  // namespace

Space::Space(std::span<const Measures> all, const TrainingPart& part, Sets sets, const Settings& settings) {
    learn_norms(all);
    if (sets[topics]) learn_topics(all, part, settings);
    if (sets[terms]) learn_terms(all, part, settings);
    for (std::size_t set = 0; set < set_count; ++set) {
        const std::size_t size = set == topics  ? 2 * lda_.topics()
                                 : set == terms ? terms_.size()
                                                : all[0].values[set].size();
        starts_[set + 1] = starts_[set] + size;
    }
}

Space::Space(const Json& saved)
    : starts_(saved.at("starts").get<decltype(starts_)>()),
      norms_(saved.at("norms").get<decltype(norms_)>()),
      words_(saved.at("words")),
      lda_(saved.at("lda")),
      terms_(saved.at("terms")) {}

Json Space::save() const {
    return {{"starts", starts_},
            {"norms", norms_},
            {"words", words_.save()},
            {"lda", lda_.save()},
            {"terms", terms_.save()}};
}

void Space::learn_norms(std::span<const Measures> all) {
    std::map<std::string, std::vector<const Measures*>> forums;
    for (const Measures& measures : all) {
        forums[""].push_back(&measures);
        forums[measures.forum].push_back(&measures);
    }
    for (const auto& [forum, threads] : forums) {
        if (forum.empty() || threads.size() >= min_threads_of_forum) norms_[forum] = norm_of(threads);
    }
}

learn::Document Space::document_of(const learn::Bag& words) const {
    learn::Document document;
    for (const Hash word : words) {
        if (const auto column = words_.column_of(word); column != learn::Vocabulary::unknown)
            document.push_back(column);
    }
    return document;
}

void Space::learn_topics(std::span<const Measures> all, const TrainingPart& part, const Settings& settings) {
    std::vector<learn::Bag> bags;
    const std::size_t step = part.members.size() / max_topic_documents + 1;
    for (const std::size_t i : part.members | std::views::stride(step)) bags.push_back(all[i].words[1]);
    words_ = learn::Vocabulary(bags, min_threads_of_term);
    if (words_.size() == 0) return;

    const auto documents = parallel_map(bags.size(), [&](std::size_t i) { return document_of(bags[i]); });
    learn::LdaOptions options{.topics = settings.topics, .seed = settings.seed};
    if (options.topics == 0) options.topics = learn::choose_topics(documents, words_.size(), topic_choices, options);
    lda_ = learn::Lda(documents, words_.size(), options);
}

void Space::learn_terms(std::span<const Measures> all, const TrainingPart& part, const Settings& settings) {
    const auto bags = parallel_map(part.members.size(), [&](std::size_t i) { return all[part.members[i]].grams; });
    const learn::Vocabulary grams(bags, min_threads_of_term);
    const auto rows = parallel_map(bags.size(), [&](std::size_t i) { return grams.binary(bags[i]); });
    const auto labels = learn::pick(part.labels, part.members);
    const ankerl::unordered_dense::set<std::uint32_t> salient =
        learn::rank_terms({rows, labels, grams.size(), part.classes}, settings.ranking, settings.terms) |
        std::ranges::to<ankerl::unordered_dense::set<std::uint32_t>>();

    learn::Bag kept;
    for (const Hash gram : bags | std::views::join) {
        if (salient.contains(grams.column_of(gram))) kept.push_back(gram);
    }
    terms_ = learn::Vocabulary({&kept, 1}, 1);
}

std::vector<std::uint32_t> Space::columns_of(Sets sets) const {
    std::vector<std::uint32_t> columns;
    for (std::size_t set = 0; set < set_count; ++set) {
        if (sets[set]) columns.append_range(std::views::iota(starts_[set], starts_[set + 1]));
    }
    return columns;
}

learn::Row Space::row(const Measures& measures) const {
    constexpr float least_deviation = 1e-5F;
    learn::Row row;
    const std::vector<float>& norms = norms_.at(norms_.contains(measures.forum) ? measures.forum : "");
    learn::require_sound(std::ssize(norms) == 2 * std::ranges::distance(measures.values | std::views::join));
    auto norm = norms.begin();
    for (std::size_t set = 0; set < set_count; ++set) {
        for (std::uint32_t column = starts_[set]; const float value : measures.values[set]) {
            const float mean = *norm++;
            const float deviation = *norm++;
            if (deviation > least_deviation)
                row.push_back({column, std::clamp((value - mean) / deviation / max_z, -1.0F, 1.0F)});
            ++column;
        }
    }
    for (std::uint32_t column = starts_[topics]; const learn::Bag& words : measures.words) {
        if (lda_.topics() == 0) break;
        // Above 0 where a topic has more than an even share.
        const float even = std::sqrt(1.0F / lda_.topics());
        for (const float share : lda_.topics_of(document_of(words))) row.push_back({column++, std::sqrt(share) - even});
    }
    for (const learn::Cell cell : terms_.binary(measures.grams)) row.push_back({starts_[terms] + cell.column, 1});
    return row;
}

}  // namespace threadsift::defects::paper
