#include "solved/phrasing.hpp"

#include <algorithm>

namespace threadsift::solved {
namespace {

bool is_filler(Hash word) {
    switch (word) {
        case "hi"_hash:
        case "hello"_hash:
        case "guys"_hash:
        case "everyone"_hash:
        case "folks"_hash:
        case "ok"_hash:
        case "okay"_hash:
        case "sorry"_hash:
        case "anyway"_hash:
        case "finally"_hash:
        case "now"_hash:
        case "problem"_hash:
        case "issue"_hash:
        case "help"_hash:
        case "thread"_hash:
        case "fine"_hash:
        case "good"_hash:
        case "end"_hash:
        case "somehow"_hash:
        case "seems"_hash:
        case "got"_hash:
        case "fix"_hash:
        case "solve"_hash:
        case "way"_hash:
            return true;
        default:
            return false;
    }
}

}  // namespace

std::size_t substance(const Turn& turn, std::uint32_t from) {
    const text::Passage& passage = *turn.passage;
    std::size_t words = 0;
    auto cue = turn.cues.begin();
    for (std::uint32_t i = from; i < passage.tokens.size(); ++i) {
        while (cue != turn.cues.end() && cue->last <= i) ++cue;
        const text::Token& token = passage.tokens[i];
        if (cue == turn.cues.end() || i < cue->first)
            words += token.is_term() && !token.stop && !is_filler(token.word);
        else if (i == cue->first && (cue->cue == Cue::acted || cue->cue == Cue::cause))
            words += least_explanation - 1;
    }
    for (const text::Aside& aside : passage.asides)
        if (aside.type != text::Aside::Type::quote && (from == 0 || aside.begin > passage.tokens[from].begin))
            words += least_explanation;
    return words;
}

bool says_fixed(const Turn& turn, std::uint32_t from) {
    bool fixed = false;
    for (const CueMatch& match : turn.cues) {
        if (match.first < from) continue;
        if (match.cue == Cue::fixed) fixed = true;
        if (match.cue == Cue::failed || match.cue == Cue::returned) fixed = false;
    }
    return fixed;
}

bool says_any(const Turn& turn, std::initializer_list<Hash> words) {
    return std::ranges::find_first_of(turn.words, words) != turn.words.end();
}

bool says_pair(const Turn& turn, Hash first, Hash second) {
    return std::ranges::contains_subrange(turn.words, std::array{first, second});
}

bool says_again(const Turn& turn) {
    constexpr std::array polite{"thanks"_hash, "you"_hash,  "hi"_hash,   "hello"_hash,
                                "me"_hash,     "once"_hash, "help"_hash, "try"_hash};
    return std::ranges::adjacent_find(turn.words, [&](Hash before, Hash word) {
               return word == "again"_hash && !std::ranges::contains(polite, before);
           }) != turn.words.end();
}

bool asks(const Turn& turn) {
    return std::ranges::any_of(turn.passage->sentences,
                               [&](text::Sentence one) { return is_question(*turn.passage, one); });
}

bool is_plain_remark(const Turn& turn) {
    return substance(turn) <= longest_remark && !turn.has(Cue::but) && !asks(turn);
}

bool is_tagged_solved(const text::Passage& title) {
    const auto& tokens = title.tokens;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Hash word = tokens[i].word;
        if (word != "solved"_hash && word != "resolved"_hash && word != "fixed"_hash) continue;
        const bool set_off_before = i == 0 || !tokens[i - 1].is_term();
        const bool set_off_after =
            i + 1 == tokens.size() || (!tokens[i + 1].is_term() && tokens[i + 1].word != "?"_hash);
        const bool is_compound = word == "fixed"_hash && title.text.substr(tokens[i].end).starts_with('-');
        if (set_off_before && set_off_after && !is_compound) return true;
    }
    return false;
}

std::optional<std::uint32_t> start_of_news(const Conversation& conversation) {
    const Turn& opening = conversation.turns.front();
    const text::Passage& passage = *opening.passage;
    for (const CueMatch& match : opening.cues) {
        if (match.cue != Cue::edit && match.cue != Cue::fixed) continue;
        const bool starts_sentence =
            match.first == 0 || !passage.tokens[match.first - 1].is_term() ||
            std::ranges::binary_search(passage.sentences, match.first, {}, &text::Sentence::first);
        const bool is_heading =
            match.last < passage.tokens.size() &&
            (!passage.tokens[match.last - 1].is_term() || passage.tokens[match.last].word == ":"_hash ||
             passage.tokens[match.last].word == "-"_hash || passage.tokens[match.last].word == "]"_hash ||
             passage.tokens[match.last].word == "*"_hash || passage.tokens[match.last].kind == text::TokenKind::number);
        if (!starts_sentence || !is_heading || (match.cue == Cue::fixed && match.last > match.first + 1)) continue;
        if (says_fixed(opening, match.first) || passage.tokens[match.first].word == "solution"_hash) return match.first;
    }
    return {};
}

}  // namespace threadsift::solved
