#include "features/verdict.hpp"

#include <algorithm>
#include <ranges>

namespace threadsift::features {

Hash content_key(std::span<const text::Token> tokens) {
    const bool has_content = std::ranges::any_of(tokens, is_content);
    Hash key = 0;
    for (const text::Token& token : tokens)
        if (is_content(token) || !has_content) key = combine(key, token.stem);
    return key;
}

std::vector<Hash> keys_of(std::span<const std::string> phrases, Hash (*key_of)(std::span<const text::Token>)) {
    std::vector<Hash> keys;
    for (const std::string& phrase : phrases)
        if (const Hash key = key_of(text::tokenize(phrase)); !std::ranges::contains(keys, key)) keys.push_back(key);
    return keys;
}

void count_matches(learn::Confusion& counts, std::span<const Hash> labelled, std::span<const Hash> said) {
    for (const Hash phrase : labelled) counts.add(true, std::ranges::contains(said, phrase));
    for (const Hash phrase : said)
        if (!std::ranges::contains(labelled, phrase)) counts.add(false, true);
}

learn::Confusion count_chosen(std::span<const LabelledThread> threads, const Verdicts& verdicts) {
    learn::Confusion counts;
    for (const auto [thread, own] : std::views::zip(threads, verdicts)) {
        std::vector<Hash> said;
        for (const Verdict& verdict : own)
            if (verdict.chosen) said.push_back(verdict.phrase);
        count_matches(counts, keys_of(thread.features, content_key), said);
    }
    return counts;
}

}  // namespace threadsift::features
