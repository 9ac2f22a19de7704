// With the real model. The expected values come from Hugging Face's tokenizers 0.21 and the 32-bit model.
#include <gtest/gtest.h>

#include "core/parallel.hpp"
#include "support/errors.hpp"
#include "support/fixtures.hpp"
#include "text/encoder_files.hpp"
#include "text/reading.hpp"

namespace threadsift::text {
namespace {

class RealEncoder : public ::testing::Test {
protected:
    static const Encoder& encoder() {
        static const Encoder shared(obtain_encoder_files({}));
        return shared;
    }

    void SetUp() override {
        const std::string failure = testing::error_of(encoder);
        if (!failure.empty() && std::getenv("CI") == nullptr) GTEST_SKIP() << failure;
        ASSERT_EQ(failure, "");
    }
};

TEST_F(RealEncoder, SplitsAsTheReferenceTokenizerDoes) {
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

TEST_F(RealEncoder, IsCloseToTheReferenceAndTheSameOnEveryThread) {
    const auto vectors =
        parallel_map(8, [](std::size_t) { return encoder().encode("The brakes failed on a hill.").vector; });
    const std::array expected{-0.0504, 0.0781, 0.0499, 0.0489, 0.0098, -0.0324};
    for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(vectors[0][i], expected[i], 0.02);
    for (const Vector& vector : vectors) EXPECT_EQ(vector, vectors[0]);
}

TEST_F(RealEncoder, AReadingIgnoresQuotesAndItsVectorSurvivesStorage) {
    const Thread plain = testing::make_thread("1", "Hub motor", {{"", "Mine is fine."}});
    const Thread quoting = testing::make_thread("2", "Hub motor", {{"", "> it caught fire\nMine is fine."}});
    const Reading reading(quoting, &encoder());
    EXPECT_EQ(reading.vector(), Reading(plain, &encoder()).vector());
    EXPECT_EQ(unpack_vector(pack_vector(reading.vector())), reading.vector());

    const Encoding whole = encoder().encode("Hub motor Mine is fine.");
    EXPECT_TRUE(std::ranges::equal(reading.state_of(0, reading.posts[0].tokens[2]), whole.state_of(4)));
}

}  // namespace
}  // namespace threadsift::text
