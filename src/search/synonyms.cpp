#include "search/synonyms.hpp"

#include <algorithm>

#include "search/terms.hpp"

namespace threadsift::search {
namespace {

constexpr std::size_t max_other_terms = 3;

Hash key_of(std::span<const text::Token> phrase) {
    Hash key = 0;
    for (const text::Token& token : phrase) key = combine(key, token.stem);
    return key;
}

}  // namespace

void Synonyms::add_group(std::span<const std::string> phrases) {
    std::vector<std::vector<text::Token>> names;
    for (const std::string& phrase : phrases) names.push_back(terms_of(phrase));
    for (const auto& name : names) {
        std::vector<Hash> terms;
        for (const auto& other : names) {
            // A name with two new words would match on either, and each alone means something else.
            std::vector<text::Token> own = other;
            std::erase_if(own, [&](const text::Token& token) {
                return token.stop || std::ranges::contains(name, token.stem, &text::Token::stem);
            });
            if (own.size() != 1 || other.size() > name.size() || std::ranges::contains(terms, own[0].stem)) continue;
            terms.push_back(own[0].stem);
            if (terms.size() == max_other_terms) break;
        }
        if (!terms.empty()) others_.emplace(key_of(name), std::move(terms));
    }
}

std::span<const Hash> Synonyms::other_terms(std::span<const text::Token> phrase) const {
    const auto found = others_.find(key_of(phrase));
    return found == others_.end() ? std::span<const Hash>() : found->second;
}

}  // namespace threadsift::search
