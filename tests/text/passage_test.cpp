#include <gtest/gtest.h>

#include "learn/sampling.hpp"
#include "support/fixtures.hpp"
#include "text/reading.hpp"

namespace threadsift::text {
namespace {

using Words = std::vector<std::string_view>;

Words spellings(std::string_view text) {
    Words words;
    for (const Token& token : tokenize(text)) words.push_back(token.in(text));
    return words;
}

Words sentences(std::string_view text) {
    const Passage passage = read_passage(text);
    Words found;
    for (const Sentence sentence : passage.sentences) found.push_back(passage.text_of(sentence));
    return found;
}

std::string own(std::string_view text) { return own_words(read_passage(text)); }

TEST(Tokens, CodesAndNumbersStayWhole) {
    EXPECT_EQ(spellings("P0420, 0x80070057 in v2.1.3. AB-1234 at 10,000 (5w-30)"),
              (Words{"P0420", ",", "0x80070057", "in", "v2.1.3", ".", "AB-1234", "at", "10,000", "(", "5w-30", ")"}));
    EXPECT_EQ(spellings("won’t re-arm 12-volt!!!"), (Words{"won’t", "re", "-", "arm", "12", "-", "volt", "!!!"}));
    EXPECT_EQ(spellings("电池ok\u00a0Größe"), (Words{"电", "池", "ok", "Größe"}));
}

TEST(Tokens, SpellingsOfOneWordShareAHash) {
    EXPECT_EQ(tokenize("WON’T")[0].word, "wont"_hash);
    EXPECT_EQ(tokenize("Cafe\u0301")[0].word, tokenize("café")[0].word);
    EXPECT_EQ(tokenize("Overheating")[0].stem, tokenize("overheats")[0].stem);
    EXPECT_EQ(stem("created"), stem("create"));
    EXPECT_EQ(stem("batteries"), "batteri");
    EXPECT_EQ(stem("p0420s"), "p0420s");
}

// The last 16 bytes of a range never take the quick path for plain words, so short pieces are its plain twin.
TEST(Tokens, PlainWordsAreReadAsAnyOthersAre) {
    const Words parts{"a", "Z", "the", "heating", "7", ".", ":", ",",  "-",   "_",
                      "'", "’", "é",   "@",       "[", "`", "{", "\t", "\x7f"};
    const auto fields = [](const Token& token) {
        return std::tuple(token.word, token.stem, token.begin, token.end, token.kind, token.stop);
    };
    learn::Random random;
    std::string text;
    std::vector<Token> piece_by_piece;
    for (int round = 0; round < 5000; ++round) {
        std::string piece;
        for (std::size_t count = random.below(7); count > 0; --count) piece += parts[random.below(parts.size())];
        if (piece.size() > 16) continue;
        text += piece + ' ';
        tokenize(text, text.size() - piece.size() - 1, text.size() - 1, piece_by_piece);
    }
    EXPECT_TRUE(std::ranges::equal(tokenize(text), piece_by_piece, {}, fields, fields));
    EXPECT_EQ(spellings("abcdefghijklmnop abcdefghijklmnopq abcdefghijklmnopr and so on and on"),
              (Words{"abcdefghijklmnop", "abcdefghijklmnopq", "abcdefghijklmnopr", "and", "so", "on", "and", "on"}));
}

TEST(Passage, SplitsSentences) {
    EXPECT_EQ(sentences("It runs v2.1, e.g. mine. Why?! \"It died.\" then\nNew line.Glued"),
              (Words{"It runs v2.1, e.g. mine.", "Why?!", "\"It died.\"", "then", "New line.", "Glued"}));
    EXPECT_EQ(sentences("The controller on my board gets very hot whenever I ride it up the\nhill behind us.").size(),
              1);
}

TEST(Passage, KeepsOthersWordsCodeAndLinksApart) {
    EXPECT_EQ(own("> it caught fire\n> twice\nMine is fine."), "Mine is fine.");
    EXPECT_EQ(own(R"([quote="ana"]it smokes[quote]it burns[/quote] a lot[/quote]Mine is fine.)"), "Mine is fine.");
    EXPECT_EQ(own("Run `fire()` or\n```\nfire\n```"), "Run  or");
    EXPECT_EQ(own("See https://x.example/fire, [this](https://x.example/fire) or www.fire.example."),
              "See , [this] or .");
    EXPECT_EQ(own(">50 mph it shakes, and it won`t stop or can`t"), ">50 mph it shakes, and it won`t stop or can`t");
    EXPECT_EQ(own("[quote]never closed"), "[quote]never closed");
    EXPECT_EQ(own(" [removed] "), "");
}

TEST(Passage, MarksQuotationsButNotInches) {
    const Passage passage = read_passage(R"(My 8" wheel: he said "on fire" twice)");
    Words quoted;
    for (const Token& token : passage.tokens) {
        if (token.quoted) quoted.push_back(token.in(passage.text));
    }
    EXPECT_EQ(quoted, (Words{"on", "fire"}));
}

TEST(Passage, AnyBytesGiveOrderedTokensOutsideTheAsides) {
    const Words parts{"[quote]", "[/quote]", "[code", "]", "(", ")", "`", "```", "\n", "> ",   "http",
                      "://",     "www.",     "a",     "7", ".", "-", " ", "\"",  "é",  "\xE2", "’"};
    learn::Random random;
    for (int round = 0; round < 3000; ++round) {
        std::string text;
        for (std::size_t count = random.below(25); count > 0; --count) text += parts[random.below(parts.size())];
        const Passage passage = read_passage(text);
        std::vector<int> uses(text.size());
        const auto use = [&](const auto& span) {
            for (std::size_t at = span.begin; at < span.end; ++at) ++uses.at(at);
        };
        std::ranges::for_each(passage.tokens, use);
        std::ranges::for_each(passage.asides, use);
        ASSERT_TRUE(std::ranges::all_of(uses, [](int count) { return count <= 1; })) << text;
        ASSERT_TRUE(std::ranges::is_sorted(passage.tokens, {}, &Token::begin)) << text;
        ASSERT_EQ(passage.sentences.empty() ? 0 : passage.sentences.back().last, passage.tokens.size()) << text;
    }
}

TEST(Reading, TellsOtherLanguagesFromTerseEnglish) {
    const auto is_english = [](const char* text) {
        const Thread thread = testing::make_thread("1", "", {{"", text}});
        return Reading(thread).is_english();
    };
    EXPECT_TRUE(is_english("VESC DRV8302 fault"));
    EXPECT_TRUE(is_english("My Honda Del Sol SE in LA is dead, and it was fine"));
    EXPECT_FALSE(is_english("Der Akku ist leer und ich habe das Ladegerät nicht"));
    EXPECT_FALSE(is_english("El motor se apaga cuando hace calor"));
    EXPECT_FALSE(is_english("Батарея ESC не заряжается"));
}

}  // namespace
}  // namespace threadsift::text
