#include "features/snapshot.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/parallel.hpp"
#include "features/group_ids.hpp"
#include "features/grouping.hpp"
#include "features/tally.hpp"
#include "text/reading.hpp"

namespace threadsift::features {
namespace {

constexpr std::size_t most_encoded = 6000;  // half a second's work; rarer spellings go by their word vectors

// So that another reader's vectors are not found.
Hash vector_key(const Spelling& spelling) { return combine(spelling.key, reader_stamp(Profile::best)); }

// The leading ones get the encoder's vector, from the workspace where it is known.
std::vector<Phrase> phrases_of(store::Workspace& workspace, std::span<const Spelling> spellings,
                               const text::Encoder* encoder) {
    auto phrases = parallel_map(spellings.size(), [&](std::size_t i) {
        return Phrase{spelling_of(spellings[i].written), spellings[i].threads};
    });
    if (encoder == nullptr) return phrases;
    std::vector<Phrase*> unknown;
    for (const auto [phrase, spelling] : std::views::zip(phrases, spellings) | std::views::take(most_encoded)) {
        const auto packed =
            workspace.database().text("SELECT packed FROM feature_vectors WHERE spelling = ?", vector_key(spelling));
        phrase.encoded = text::unpack_vector(packed.value_or(""));
        if (phrase.encoded.empty()) unknown.push_back(&phrase);
    }
    const auto vectors =
        text::encode_phrases(std::vector(std::from_range, unknown | std::views::transform(&Phrase::text)));
    for (const auto [phrase, vector] : std::views::zip(unknown, vectors))
        phrase->encoded = text::unpack_vector(text::pack_vector(vector));
    return phrases;
}

NamedTogether named_together(store::Workspace& workspace, std::span<const Spelling> spellings) {
    ankerl::unordered_dense::map<Hash, std::uint32_t> places;
    for (std::uint32_t i = 0; i < spellings.size(); ++i) places[spellings[i].key] = i;
    NamedTogether threads;
    for_each_thread(workspace, std::nullopt, [&](const ThreadMentions& thread) {
        std::vector<std::uint32_t> named;
        for (const Mention mention : thread.mentions)
            if (const auto found = places.find(Hash{mention.spelling}); found != places.end())
                named.push_back(found->second);
        if (named.size() > 1) threads.push_back(std::move(named));
    });
    return threads;
}

Grouping group_in_forum(store::Workspace& workspace, std::span<const Spelling> spellings,
                        std::span<const Phrase> phrases, const Models& models,
                        const std::optional<paper::Clustering>& method, std::size_t asked) {
    if (method) {
        const std::vector texts(std::from_range, phrases | std::views::transform(&Phrase::text));
        const auto clusters = paper::cluster_phrases(texts, sample_threads(workspace), *method);
        return {clusters, clusters};
    }
    const WordVectors vectors(models.load("words"));
    const ForumWords forum(sample_threads(workspace), vectors);
    return group_phrases(phrases, named_together(workspace, spellings),
                         {vectors, forum, Variants(variant_lines(models))}, asked);
}

// The aspect of each group is that of its first spelling. An aspect needs two groups.
ankerl::unordered_dense::map<std::string, std::string> aspects_of_groups(std::span<const Spelling> spellings,
                                                                         const Grouping& grouping) {
    ankerl::unordered_dense::map<std::string, std::string> aspects;
    ankerl::unordered_dense::map<std::string, std::size_t> sizes;
    for (const auto [spelling, leader] : std::views::zip(spellings, grouping.aspects))
        if (const auto [found, is_new] = aspects.try_emplace(spelling.feature, aspect_id(spellings[leader].feature));
            is_new)
            ++sizes[found->second];
    for (auto& [group, aspect] : aspects)
        if (sizes[aspect] == 1) aspect.clear();
    return aspects;
}

void save_group(store::Workspace& workspace, std::string_view id, std::string_view name, std::string_view aspect) {
    workspace.database().run("INSERT OR IGNORE INTO feature_groups VALUES (?, ?, nullif(?, ''))", id, name, aspect);
}

// With no threads yet, since they are counted afterwards.
void add_spelling(store::Workspace& workspace, const Spelling& spelling, const Variants& variants) {
    const Words words = variants.standard(words_of(spelling.written));
    const std::string group = *workspace.database()
                                   .text("SELECT feature FROM feature_pins WHERE spelling = ?", spelling.key)
                                   .or_else([&] { return group_of(workspace, spelling.written); })
                                   .or_else([&] { return group_of(workspace, fmt::to_string(fmt::join(words, " "))); })
                                   .or_else([&] { return std::optional(fresh_id(workspace, spelling.written)); });
    const auto of_head =
        group_of(workspace, words.back()).and_then([&](const std::string& id) { return load_group(workspace, id); });
    save_spelling(workspace, {spelling.key, spelling.written, 0, group});
    save_group(workspace, group, spelling.written, of_head ? of_head->aspect : "");
}

}  // namespace

std::optional<paper::Clustering> chosen_clustering(const Models& models) {
    const auto saved = models.find("groups");
    return saved && saved->at("method") != "default" ? std::optional(paper::Clustering::load(*saved)) : std::nullopt;
}

Hash grouping_stamp(const Models& models) {
    Hash stamp = hash_bytes(variant_lines(models));
    for (const char* task : {"words", "sentiment", "groups"}) stamp = combine(stamp, models.stamp(task));
    return stamp;
}

void rebuild_groups(store::Workspace& workspace, std::span<const store::ThreadKey> threads, const Models& models,
                    const text::Encoder* encoder) {
    store::Database& database = workspace.database();
    database.run("DELETE FROM feature_mentions");
    std::vector<Spelling> spellings = record_mentions(workspace, threads, text::Sentiment(models));
    const std::vector<Phrase> phrases = phrases_of(workspace, spellings, encoder);
    const Grouping grouping = group_in_forum(workspace, spellings, phrases, models, chosen_clustering(models), 0);
    for (const auto& [id, heir] : GroupIds(workspace).assign(spellings, grouping.clusters))
        record_heir(workspace, id, heir);

    database.run_script("DELETE FROM feature_spellings; DELETE FROM feature_groups; DELETE FROM feature_vectors");
    ankerl::unordered_dense::map<std::string, std::vector<Spelling>> members;
    for (const auto [spelling, phrase] : std::views::zip(spellings, phrases)) {
        save_spelling(workspace, spelling);
        members[spelling.feature].push_back(spelling);
        if (!phrase.encoded.empty())
            database.run("INSERT INTO feature_vectors VALUES (?, ?)", vector_key(spelling),
                         store::Blob{text::pack_vector(phrase.encoded)});
    }
    for (const auto& [id, aspect] : aspects_of_groups(spellings, grouping))
        save_group(workspace, id, clearest_name(members[id]), aspect);
    count_all(workspace);
}

void extend_groups(store::Workspace& workspace, std::span<const store::ThreadKey> threads, const Models& models) {
    const Variants variants(variant_lines(models));
    recount(workspace, threads, [&] {
        for (const Spelling& spelling : record_mentions(workspace, threads, text::Sentiment(models)))
            if (!workspace.database().integer("SELECT 1 FROM feature_spellings WHERE spelling = ?", spelling.key))
                add_spelling(workspace, spelling, variants);
    });
}

std::vector<Placing> place_phrases(store::Workspace& workspace, std::span<const std::string> phrases,
                                   const Models& models, const text::Encoder* encoder,
                                   const std::optional<paper::Clustering>& method) {
    constexpr std::size_t most_of_the_forum = 2000;
    ankerl::unordered_dense::map<Hash, std::size_t> places;
    std::vector<Spelling> spellings;
    for (const std::string& phrase : phrases)
        if (places.try_emplace(spelling_key(phrase), spellings.size()).second)
            spellings.push_back({spelling_key(phrase), phrase});
    const std::size_t asked = spellings.size();
    std::vector<Spelling> known = all_spellings(workspace);
    std::ranges::stable_sort(known, std::greater(), &Spelling::threads);
    for (Spelling& spelling : known) {
        if (const auto place = places.find(spelling.key); place != places.end())
            spellings[place->second].threads = spelling.threads;
        else if (spelling.threads > 1 && spellings.size() < asked + most_of_the_forum)
            spellings.push_back(std::move(spelling));
    }

    const Grouping grouping = group_in_forum(
        workspace, spellings, phrases_of(workspace, spellings, method ? nullptr : encoder), models, method, asked);
    GroupIds(workspace).assign(spellings, grouping.clusters);
    auto aspects = aspects_of_groups(spellings, grouping);
    ankerl::unordered_dense::map<std::string, std::size_t> sizes;
    for (const Spelling& spelling : std::span(spellings).subspan(asked)) ++sizes[spelling.feature];
    for (const std::string& phrase : phrases) ++sizes[spellings[places[spelling_key(phrase)]].feature];

    std::vector<Placing> placings;
    for (const std::string& phrase : phrases) {
        const std::string& cluster = spellings[places[spelling_key(phrase)]].feature;
        const bool has_synonyms = sizes[cluster] > 1;
        // Synonyms share an aspect even when nothing else does.
        placings.push_back({has_synonyms ? cluster : "",
                            has_synonyms && aspects[cluster].empty() ? aspect_id(cluster) : aspects[cluster]});
    }
    return placings;
}

}  // namespace threadsift::features
