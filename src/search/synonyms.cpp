#include "search/synonyms.hpp"

#include <algorithm>
#include <map>

#include "features/catalogue.hpp"
#include "search/terms.hpp"

namespace threadsift::search {
namespace {

constexpr std::uint32_t least_threads = 3;
constexpr std::size_t max_names = 12;
constexpr std::size_t max_other_terms = 3;

using Name = std::vector<text::Token>;

Hash key_of(std::span<const text::Token> phrase) {
    Hash key = 0;
    for (const text::Token& token : phrase) key = combine(key, token.stem);
    return key;
}

// `names` come commonest first.
std::vector<Hash> other_terms(const Name& name, std::span<const Name> names) {
    std::vector<Hash> terms;
    for (Name other : names) {
        // A name with more words, or two new ones, would match on one of them, which alone means something else.
        if (other.size() > name.size() || terms.size() == max_other_terms) continue;
        std::erase_if(other, [&](const text::Token& token) {
            return token.stop || std::ranges::contains(name, token.stem, &text::Token::stem);
        });
        if (other.size() == 1 && !std::ranges::contains(terms, other[0].stem)) terms.push_back(other[0].stem);
    }
    return terms;
}

}  // namespace

std::vector<Synonym> gather_synonyms(store::Workspace& workspace) {
    std::vector<features::Spelling> spellings = features::all_spellings(workspace);
    std::erase_if(spellings, [](const features::Spelling& spelling) { return spelling.threads < least_threads; });
    std::ranges::stable_sort(spellings, std::greater(), &features::Spelling::threads);
    std::map<std::string_view, std::vector<Name>> groups;
    for (const features::Spelling& spelling : spellings) {
        if (auto& names = groups[spelling.feature]; names.size() < max_names)
            names.push_back(terms_of(spelling.written));
    }
    std::map<Hash, std::vector<Hash>> others;
    for (const std::vector<Name>& names : groups | std::views::values) {
        for (const Name& name : names) others.emplace(key_of(name), other_terms(name, names));
    }
    std::vector<Synonym> synonyms;
    for (const auto& [phrase, terms] : others) {
        for (const Hash term : terms) synonyms.push_back({phrase, term});
    }
    return synonyms;
}

std::span<const Synonym> synonyms_of(std::span<const Synonym> synonyms, std::span<const text::Token> phrase) {
    return std::ranges::equal_range(synonyms, key_of(phrase), {}, &Synonym::phrase);
}

}  // namespace threadsift::search
