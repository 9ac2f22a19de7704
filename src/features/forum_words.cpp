#include "features/forum_words.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "core/strings.hpp"
#include "store/threads.hpp"
#include "text/passage.hpp"

namespace threadsift::features {
namespace {

constexpr std::size_t sampled_threads = 12'000;
constexpr std::size_t sampled_bytes = 12'000'000;
constexpr std::size_t most_bytes_a_thread = 20'000;

constexpr std::size_t window = 5;            // words on either side
constexpr float common_word_share = 0.003F;  // a word of this share counts half (Arora, Liang and Ma 2017)
constexpr float uses_for_half_trust = 3;

using Context = std::array<float, WordVectors::size>;

void add(Context& sum, const Context& other, float times = 1) {
    for (std::size_t at = 0; at < sum.size(); ++at) sum[at] += other[at] * times;
}

Hash either_order(Hash one, Hash other) { return combine(std::min(one, other), std::max(one, other)); }

std::uint32_t count_in(const ankerl::unordered_dense::map<Hash, std::uint32_t>& counts, Hash key) {
    const auto found = counts.find(key);
    return found == counts.end() ? 0 : found->second;
}

}  // namespace

std::vector<std::vector<text::Token>> sample_threads(store::Workspace& workspace) {
    const auto all = store::all_threads(workspace);
    const std::vector keys(std::from_range, all | std::views::stride(all.size() / sampled_threads + 1));
    const std::size_t bytes = std::min(most_bytes_a_thread, sampled_bytes / (keys.size() + 1));
    std::vector<std::vector<text::Token>> threads;
    store::for_each_batch(workspace, keys, [&](std::span<store::StoredThread> batch) {
        threads.append_range(std::views::as_rvalue(parallel_map(batch.size(), [&](std::size_t i) {
            std::vector<text::Token> tokens;
            std::size_t left = bytes;
            const auto read = [&](std::string_view whole) {
                const std::string_view part = utf8_prefix(whole, left);
                left -= part.size();
                if (part.empty()) return;
                tokens.append_range(text::read_passage(part).tokens);
                tokens.push_back({.kind = text::TokenKind::punctuation});
            };
            read(batch[i].thread.title);
            for (const Post& post : batch[i].thread.posts) read(post.text);
            return tokens;
        })));
    });
    return threads;
}

ForumWords::ForumWords(std::span<const std::vector<text::Token>> threads, const WordVectors& vectors) {
    for (const auto& tokens : threads) {
        count_pairs(tokens);
        for (const text::Token& token : tokens)
            if (token.is_term())
                if (Entry& entry = entries_[token.stem]; ++entry.count == 1) entry.rank = vectors.rank_of(token);
    }
    add_contexts(threads, vectors);
}

void ForumWords::count_pairs(std::span<const text::Token> tokens) {
    const auto is_content = [&](std::size_t i) { return i < tokens.size() && tokens[i].is_term() && !tokens[i].stop; };
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (!is_content(i)) continue;
        if (is_content(i + 1)) ++pairs_[combine(tokens[i].stem, tokens[i + 1].stem)];
        const Hash link = tokens[i + 1].word;
        if (link != "and"_hash && link != "or"_hash && link != "vs"_hash && link != "&"_hash && link != "than"_hash)
            continue;
        const std::size_t other = i + 2 < tokens.size() && tokens[i + 2].word == "the"_hash ? i + 3 : i + 2;
        if (is_content(other)) ++contrasts_[either_order(tokens[i].stem, tokens[other].stem)];
    }
}

void ForumWords::add_contexts(std::span<const std::vector<text::Token>> threads, const WordVectors& vectors) {
    double total = 0;
    for (const auto& [stem, entry] : entries_) total += entry.count;
    const auto weight_of = [&](const Entry& entry) {
        return static_cast<float>(common_word_share / (common_word_share + entry.count / total));
    };
    const auto vector_of = [&](const Entry& entry) {
        Context vector;
        std::ranges::copy(vectors.vector(*entry.rank), vector.begin());
        return vector;
    };
    Context mean{};
    float mass = 0;
    for (const auto& [stem, entry] : entries_) {
        if (!entry.rank) continue;
        const float weight = weight_of(entry) * static_cast<float>(entry.count);
        add(mean, vector_of(entry), weight);
        mass += weight;
    }

    std::vector<Entry*> words;
    std::vector<Context> sums;  // of the first i words' weighed vectors, less the forum's mean
    for (const auto& tokens : threads) {
        words.clear();
        sums.assign(1, {});
        for (const text::Token& token : tokens) {
            if (!token.is_term()) continue;
            const Entry& entry = *words.emplace_back(&entries_[token.stem]);
            sums.push_back(sums.back());
            if (!entry.rank) continue;
            add(sums.back(), vector_of(entry), weight_of(entry));
            add(sums.back(), mean, -weight_of(entry) / mass);
        }
        for (std::size_t i = 0; i < words.size(); ++i) {
            const Context& from = sums[i - std::min(i, window)];
            const Context& to = sums[std::min(words.size(), i + window + 1)];
            for (std::size_t at = 0; at < WordVectors::size; ++at)
                words[i]->context[at] += (sums[i][at] - from[at]) + (to[at] - sums[i + 1][at]);
        }
    }
    for (auto& [stem, entry] : entries_) {
        text::normalize(entry.context);
        for (float& value : entry.context)
            value *= static_cast<float>(entry.count) / (static_cast<float>(entry.count) + uses_for_half_trust);
    }
}

std::uint32_t ForumWords::count(Hash stem) const {
    const auto found = entries_.find(stem);
    return found == entries_.end() ? 0 : found->second.count;
}

std::uint32_t ForumWords::count(Hash first, Hash second) const { return count_in(pairs_, combine(first, second)); }

bool ForumWords::are_contrasted(Hash one, Hash other) const {
    // Among many uses, a stray "folder or directory" proves nothing.
    constexpr std::uint32_t uses_per_stray = 300;
    return count_in(contrasts_, either_order(one, other)) * uses_per_stray > std::min(count(one), count(other));
}

std::span<const float> ForumWords::context(Hash stem) const {
    const auto found = entries_.find(stem);
    return found == entries_.end() ? std::span<const float>() : found->second.context;
}

}  // namespace threadsift::features
