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
        const Type type = list == "filler" ? Type::boundary : list == "glue" ? Type::glue : Type::content;
        const bool is_whole = list == "whole";
        const std::uint32_t tells =
            (list == "same" || is_whole ? tells_what : 0) | (list == "fault" || is_whole ? tells_how : 0);
        const auto tokens = text::tokenize(line.substr(list.size() + 1));
        if (list == "split") {
            words[combine(tokens[1].stem, tokens[2].stem)] = {Type::content, term_id(tokens[0].stem, tells_what)};
            continue;
        }
        for (const text::Token& token : tokens) {
            words.try_emplace(token.stem,
                              Word{type, term_id(list == "plain" ? token.stem : tokens.front().stem, tells)});
        }
    }
    return words;
}

const auto& listed_words() {
    static const auto words = read_lists();
    return words;
}

}  // namespace

Word look_up(const text::Token& token) {
    const auto& listed = listed_words();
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
        case "arent"_hash:
        case "unable"_hash:
            return {Type::negation};
        default:
            break;
    }
    if (token.stop) return {Type::glue};
    const auto found = listed.find(token.stem);
    return found == listed.end() ? Word{Type::content, term_id(token.stem, tells_what)} : found->second;
}

std::vector<Word> read_words(std::span<const text::Token> tokens) {
    static const Word dead = look_up(text::tokenize("dead").front());
    std::vector<Word> words;
    words.reserve(tokens.size());
    for (const text::Token& token : tokens) {
        words.push_back(look_up(token));
        if (words.size() < 2) continue;
        const std::size_t before = words.size() - 2;
        if (words.back().is_content()) {
            const auto compound = listed_words().find(combine(tokens[before].stem, token.stem));
            if (compound != listed_words().end()) words[before] = words.back() = compound->second;
        }
        if (token.stem != "work"_hash) continue;
        const bool has_stopped =
            std::ranges::contains(std::array{"stop"_hash, "quit"_hash, "longer"_hash}, tokens[before].stem);
        if (words[before].type != Type::negation && !has_stopped) continue;
        words[before] = {Type::glue};
        words.back() = dead;
    }
    return words;
}

Hash lexicon_stamp() { return hash_bytes(word_lists()); }

}  // namespace threadsift::problems
