// With the shipped readers. The expected pieces come from Hugging Face's tokenizers 0.21.
#include <gtest/gtest.h>

#include "core/files.hpp"
#include "core/parallel.hpp"
#include "support/fixtures.hpp"
#include "text/reading.hpp"

namespace threadsift::text {
namespace {

const Encoder& encoder() { return Encoder::of(Profile::best); }

TEST(Encoder, SplitsAsTheReferenceTokenizerDoes) {
    const std::vector<std::pair<std::string, std::vector<int>>> cases{
        {"The ESC won't re-arm after P0420!",
         {1996, 9686, 2278, 2180, 1005, 1056, 2128, 1011, 2849, 2044, 1052, 2692, 20958, 2692, 999}},
        {"Café naïve İstanbul ÅNGSTRÖM", {7668, 15743, 9960, 17076, 15687}},
        {"电池 is dead 🔥 €5…", {100, 100, 2003, 2757, 100, 1574, 2629, 1529}},
        {"tab\there\u00a0zero\u200bwidth\abell", {21628, 2182, 5717, 9148, 11927, 2232, 17327}},
        {std::string(101, 'x') + " supercalifragilistic", {100, 3565, 9289, 10128, 29181, 24411, 4588}},
        {"한국어 Привет",
         {1469, 30006, 30021, 29991, 30014, 30020, 29999, 30008, 1194, 16856, 10325, 25529, 15290, 22919}}};
    for (const auto& [text, expected] : cases) {
        std::vector<int> ids;
        for (const Piece& piece : encoder().encode(text).pieces) ids.push_back(piece.id);
        EXPECT_EQ(ids, expected) << text;
    }
}

TEST(Encoder, SaysWhatPyTorchDoesIn32Bits) {
    std::size_t compared = 0;
    for (const auto line : read_file("fixtures/reader-answers.jsonl") | std::views::split('\n')) {
        if (line.empty()) continue;
        const Json known = parse_json(std::string_view(line));
        SCOPED_TRACE(fmt::format("{} {}", known["profile"].dump(), known["text"].dump()));
        const Encoding read = Encoder::of(known["profile"] == "best" ? Profile::best : Profile::fast)
                                  .encode(known["text"].get<std::string>());
        const auto expect_near = [](const auto& found, const Vector& expected) {
            ASSERT_EQ(found.size(), expected.size());
            for (const auto [one, other] : std::views::zip(found, expected)) EXPECT_NEAR(one, other, 0.4);
        };
        expect_near(read.verdicts.logits, known["verdicts"]);
        expect_near(read.marks | std::views::transform(&Marks::bearing), known["bearing"]);
        EXPECT_GT(dot(read.fault, known["fault"].get<Vector>()), 0.995);
        if (known.contains("meaning")) {
            EXPECT_GT(dot(read.vector, known["meaning"].get<Vector>()), 0.995);
        }
        ++compared;
    }
    EXPECT_EQ(compared, 6U);
}

TEST(Encoder, TheLargeReaderReadsAllOfADangerLessOfAFaultAndLeastOfOtherTalk) {
    const auto pieces_read = [](const char* title, const char* sentence) {
        std::string text;
        for (int i = 0; i < 30; ++i) text += sentence;
        const Thread thread = testing::make_thread("1", title, {{"", text}});
        const Reading reading(thread, &encoder());
        // So that what the small reader has cleared raises no alarm.
        EXPECT_TRUE(reading.is_in_opening(reading.posts[0].tokens[100]));
        EXPECT_FALSE(reading.is_in_opening(reading.posts[0].tokens.back()));
        return reading.encoding().pieces.size();
    };
    const std::size_t of_danger = pieces_read("Toaster in flames", "It set the curtain alight. ");
    const std::size_t of_fault = pieces_read("App will not sync", "The app does not sync my notes. ");
    EXPECT_EQ(of_danger, default_max_pieces - 3);
    EXPECT_LT(of_fault, of_danger);
    EXPECT_LT(pieces_read("Which colour?", "Would you pick blue or green? "), of_fault);
}

TEST(Encoder, PhrasesTogetherGiveWhatEachGivesAlone) {
    std::vector<std::string> phrases{"", std::string(500, '!')};
    for (int i = 0; i < 25; ++i)
        phrases.push_back(fmt::format("rear {} brake pad{}", i * i * i, std::string(i % 2, 's')));
    const std::vector<Vector> vectors = encode_phrases(phrases);
    ASSERT_EQ(vectors.size(), phrases.size());
    for (const auto [phrase, vector] : std::views::zip(phrases, vectors))
        EXPECT_EQ(vector, encoder().encode(phrase).vector) << phrase;
}

TEST(Encoder, GivesTheSameOnEveryThread) {
    const auto vectors =
        parallel_map(8, [](std::size_t) { return encoder().encode("The brakes failed on a hill.").vector; });
    for (const Vector& vector : vectors) EXPECT_EQ(vector, vectors[0]);
}

TEST(Encoder, PutsOneFaultTogetherInBothProfiles) {
    for (const Profile profile : {Profile::best, Profile::fast}) {
        const auto fault = [&](const char* text) { return Encoder::of(profile).encode(text).fault; };
        const Vector drains = fault("The battery runs flat within an hour");
        EXPECT_GT(dot(drains, fault("battery drains really quickly")), dot(drains, fault("battery will not charge")));
    }
}

TEST(Encoder, ReadsNoMoreThanItsLimit) {
    std::string text;
    for (int i = 0; i < 500; ++i) text += "word ";
    EXPECT_EQ(Encoder::of(Profile::fast).encode_opening(text, text).pieces.size(), default_max_pieces - 3);
}

TEST(Encoder, AReadingIgnoresQuotesAndItsVectorSurvivesStorage) {
    const Thread plain = testing::make_thread("1", "Hub motor", {{"", "Mine is fine."}});
    const Thread quoting = testing::make_thread("2", "Hub motor", {{"", "> it caught fire\nMine is fine."}});
    const Reading reading(quoting, &encoder());
    EXPECT_EQ(reading.vector(), Reading(plain, &encoder()).vector());
    EXPECT_EQ(unpack_vector(pack_vector(reading.vector())), reading.vector());

    EXPECT_EQ(reading.piece_of(0, reading.posts[0].tokens[2]), 4U);
}

}  // namespace
}  // namespace threadsift::text
