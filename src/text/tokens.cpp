#include "text/tokens.hpp"

#include <bit>
#include <cstring>

#include <ankerl/unordered_dense.h>

#include "core/strings.hpp"
#include "text/characters.hpp"
#include "text/stop_words.hpp"

namespace threadsift::text {
namespace {

enum class Class : std::uint8_t { blank, letter, digit, alone, mark };

constexpr bool is_apostrophe(std::int32_t code) { return code == '\'' || code == U'’' || code == U'ʼ' || code == U'´'; }

Class class_of_other(Character character) {
    const std::int32_t code = character.code;
    const bool is_kana = code >= 0x3040 && code <= 0x30FF;
    const bool is_thai_or_lao = code >= 0xE00 && code <= 0xEFF;
    switch (character.category()) {
        case UTF8PROC_CATEGORY_LU:
        case UTF8PROC_CATEGORY_LL:
        case UTF8PROC_CATEGORY_LT:
        case UTF8PROC_CATEGORY_LM:
        case UTF8PROC_CATEGORY_LO:
            return is_ideograph(code) || is_kana || is_thai_or_lao ? Class::alone : Class::letter;
        case UTF8PROC_CATEGORY_MN:
        case UTF8PROC_CATEGORY_MC:
            return is_thai_or_lao || (code >= 0xFE00 && code <= 0xFE0F) ? Class::blank : Class::letter;
        case UTF8PROC_CATEGORY_ND:
            return Class::digit;
        case UTF8PROC_CATEGORY_ZS:
        case UTF8PROC_CATEGORY_ZL:
        case UTF8PROC_CATEGORY_ZP:
        case UTF8PROC_CATEGORY_CC:
        case UTF8PROC_CATEGORY_CF:
            return Class::blank;
        default:
            return Class::mark;
    }
}

constexpr auto ascii_classes = [] {
    std::array<Class, 128> classes{};
    for (char c = '!'; c <= '~'; ++c)
        classes[c] = is_letter(c) ? Class::letter : is_digit(c) ? Class::digit : Class::mark;
    return classes;
}();

Class class_of(Character character) {
    return character.code < 0x80 ? ascii_classes[character.code] : class_of_other(character);
}

// Letters and digits without a break.
struct Run {
    std::size_t begin;
    std::size_t end;
    bool letters = false;
    bool digits = false;
};

Run run_at(std::string_view text, std::size_t begin) {
    Run run{begin, begin};
    while (run.end < text.size()) {
        const Character character = character_at(text, run.end);
        const Class type = class_of(character);
        if (type != Class::letter && type != Class::digit) break;
        (type == Class::letter ? run.letters : run.digits) = true;
        run.end += character.bytes;
    }
    return run;
}

// Whether the mark between two runs lies inside one token.
bool joins(std::string_view text, const Run& left, std::int32_t mark, const Run& right) {
    const bool between_digits = is_digit(text[left.end - 1]) && is_digit(text[right.begin]);
    const auto is_code_part = [&](const Run& run) {
        constexpr std::size_t longest_prefix = 3;  // the "AB" of AB-1234, but not the "volt" of 12-volt
        return run.digits || run.end - run.begin <= longest_prefix;
    };
    switch (mark) {
        case '.':
        case ':':
            return between_digits;
        case ',':
            return between_digits && !left.letters && !right.letters && right.end - right.begin == 3;
        case '_':
            return true;
        case '-':
            return (left.digits || right.digits) && is_code_part(left) && is_code_part(right);
        default:
            return is_apostrophe(mark) && left.letters && right.letters;
    }
}

Run term_at(std::string_view text, std::size_t begin) {
    Run term = run_at(text, begin);
    while (term.end < text.size() && text[term.end] != ' ') {
        const Character mark = character_at(text, term.end);
        const Run next = run_at(text, term.end + mark.bytes);
        if (next.end == next.begin || !joins(text, term, mark.code, next)) break;
        term = {begin, next.end, term.letters || next.letters, term.digits || next.digits};
    }
    return term;
}

// Most tokens are a few plain letters before a blank or a mark that joins nothing to them. Those are found and hashed
// without a loop, whose end the processor would mispredict.
constexpr std::size_t plain_reach = 16;

struct PlainWord {
    std::uint32_t size;  // 0 when there is none
    Hash spelling;
};

constexpr auto ends_plain_word = [] {
    std::array<bool, 256> ends{};
    for (char c = 0; c <= '~'; ++c) ends[c] = !is_letter(c) && !is_digit(c) && c != '_' && c != '-' && c != '\'';
    return ends;
}();

// `text` is longer than plain_reach.
PlainWord plain_word_at(std::string_view text) {
    static_assert(std::endian::native == std::endian::little);
    using Bytes [[gnu::vector_size(plain_reach)]] = std::uint8_t;
    using Halves = std::array<std::uint64_t, 2>;
    Bytes bytes;
    std::memcpy(&bytes, text.data(), plain_reach);
    const auto [low, high] = std::bit_cast<Halves>(bytes);
    const auto [low_others, high_others] = std::bit_cast<Halves>((bytes | ('a' - 'A')) - 'a' > 'z' - 'a');

    const auto before_first = [](std::uint64_t bits) { return (bits - 1) & ~bits; };
    const std::uint64_t low_kept = before_first(low_others);
    const std::uint64_t high_kept = before_first(high_others) & -static_cast<std::uint64_t>(low_others == 0);
    constexpr std::uint64_t each_byte = 0x0101010101010101;  // multiplying by it sums the bytes in the top one
    const auto size = static_cast<std::uint32_t>(((low_kept & each_byte) + (high_kept & each_byte)) * each_byte >> 56);
    return {ends_plain_word[static_cast<unsigned char>(text[size])] ? size : 0,
            combine(low & low_kept, high & high_kept)};
}

struct Meaning {
    Hash spelling = 0;
    Hash word = 0;
    Hash stem = 0;
    bool stop = false;
};

// Folding and stemming cost far more than a look-up, and a forum repeats few spellings. Each line of the processor's
// cache holds the two that were last used.
struct alignas(64) KnownPair {
    Meaning newer;
    Meaning older;
};
constexpr std::size_t known_pairs = 1 << 15;

void give_meaning(Token& token, std::string_view text, KnownPair& known) {
    const Hash spelling = token.word;
    if (known.newer.spelling != spelling) {
        if (known.older.spelling != spelling) {
            const std::string folded = fold(text.substr(token.begin, token.end - token.begin));
            const Hash word = hash_word(folded);
            known.older = {spelling, word, hash_word(stem(folded)), is_stop_word(word)};
        }
        std::swap(known.newer, known.older);
    }
    token.word = known.newer.word;
    token.stem = known.newer.stem;
    token.stop = known.newer.stop;
}

Hash hash_mark(std::string_view mark, std::int32_t code) {
    if (is_apostrophe(code) || code == U'‘') return "'"_hash;
    if (code == U'“' || code == U'”' || code == U'„') return "\""_hash;
    return code == U'…' ? "."_hash : hash_word(mark);
}

}  // namespace

void tokenize(std::string_view text, std::size_t begin, std::size_t end, std::vector<Token>& tokens) {
    thread_local std::vector<KnownPair> known_room(known_pairs);
    const std::span known(known_room);
    const std::size_t held = tokens.size();
    const auto add_term = [&](Hash spelling, std::size_t first, std::size_t last, TokenKind kind) {
        __builtin_prefetch(&known[spelling % known_pairs]);
        tokens.emplace_back(spelling, 0, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last), kind);
    };
    text = text.substr(0, end);
    for (std::size_t at = begin; at < text.size();) {
        if (text.size() - at > plain_reach) {
            if (const auto [size, spelling] = plain_word_at(text.substr(at)); size > 0) {
                add_term(spelling, at, at + size, TokenKind::word);
                at += size + (text[at + size] == ' ');
                continue;
            }
        }
        const Character first = character_at(text, at);
        const Class type = class_of(first);
        std::size_t next = at + first.bytes;
        if (type == Class::mark) {
            const std::string_view mark = text.substr(at, first.bytes);
            while (first.code != '"' && text.substr(next).starts_with(mark)) next += mark.size();
            const Hash word = hash_mark(mark, first.code);
            tokens.push_back(
                {word, word, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(next), TokenKind::punctuation});
        } else if (type != Class::blank) {
            const Run term = type == Class::alone ? Run{at, next, true} : term_at(text, at);
            next = term.end;
            const TokenKind kind = !term.digits ? TokenKind::word : term.letters ? TokenKind::code : TokenKind::number;
            add_term(ankerl::unordered_dense::hash<std::string_view>()(text.substr(at, next - at)), at, next, kind);
        }
        at = next + (next < text.size() && text[next] == ' ');
    }
    // In a second pass, so that the look-ups have arrived from memory.
    for (Token& token : std::span(tokens).subspan(held)) {
        if (token.kind != TokenKind::punctuation) give_meaning(token, text, known[token.word % known_pairs]);
    }
}

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    tokenize(text, 0, text.size(), tokens);
    return tokens;
}

std::string fold(std::string_view spelling) {
    constexpr int options =
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK | UTF8PROC_IGNORE;
    std::string folded;
    for (std::size_t at = 0; at < spelling.size();) {
        const Character character = character_at(spelling, at);
        at += character.bytes;
        if (is_apostrophe(character.code)) continue;
        if (character.code < 0x80) {
            folded += to_lower(static_cast<char>(character.code));
        } else {
            decompose(character.code, options, [&](std::int32_t part) { append_character(folded, part); });
        }
    }
    return folded;
}

}  // namespace threadsift::text
