#include "problems/lexicon.hpp"

#include <ranges>

#include <ankerl/unordered_dense.h>

#include "core/resources.hpp"

namespace threadsift::problems {
namespace {

using Type = Word::Type;

std::string_view word_lists() { return *find_resource("data/problem_words.txt"); }

ankerl::unordered_dense::map<Hash, Word> read_lists() {
    ankerl::unordered_dense::map<Hash, Word> words;
    for (const auto range : std::views::split(word_lists(), '\n')) {
        const std::string_view line(range);
        if (line.empty() || line.starts_with('#')) continue;
        const std::string_view list = line.substr(0, line.find(':'));
        const Type type = list == "filler" ? Type::boundary
                          : list == "glue" ? Type::glue
                          : list == "same" ? Type::subject
                                           : Type::fault;
        const auto tokens = text::tokenize(line.substr(list.size() + 1));
        for (const text::Token& token : tokens) {
            words.try_emplace(token.stem, Word{type, static_cast<std::uint32_t>(tokens.front().stem)});
        }
    }
    return words;
}

}  // namespace

Word look_up(const text::Token& token) {
    static const auto listed = read_lists();
    if (token.kind == text::TokenKind::punctuation || token.kind == text::TokenKind::number) return {Type::boundary};
    switch (token.word) {
        case "not"_hash:
        case "no"_hash:
        case "wont"_hash:
        case "cant"_hash:
        case "cannot"_hash:
        case "couldnt"_hash:
        case "dont"_hash:
        case "doesnt"_hash:
        case "didnt"_hash:
        case "isnt"_hash:
        case "wouldnt"_hash:
            return {Type::negation};
        default:
            break;
    }
    if (token.stop) return {Type::glue};
    const auto found = listed.find(token.stem);
    return found == listed.end() ? Word{Type::subject, static_cast<std::uint32_t>(token.stem)} : found->second;
}

Hash lexicon_stamp() { return hash_bytes(word_lists()); }

}  // namespace threadsift::problems
