#include <gtest/gtest.h>

#include "learn/sampling.hpp"
#include "text/edit_distance.hpp"
#include "text/noun_phrases.hpp"
#include "text/sentiment.hpp"

namespace threadsift::text {
namespace {

TEST(EditDistance, CountsEditsAndSwaps) {
    EXPECT_EQ(edit_distance("kitten", "sitting"), 3U);
    EXPECT_EQ(edit_distance("", "abc"), 3U);
    EXPECT_EQ(edit_distance("receiver", "reciever"), 2U);
    EXPECT_EQ(typing_distance("receiver", "reciever"), 1U);
    learn::Random random;
    for (int round = 0; round < 2000; ++round) {
        std::array<std::string, 2> words;
        for (std::string& word : words)
            std::ranges::generate_n(std::back_inserter(word), 6, [&] { return "abc"[random.below(3)]; });
        const std::size_t most = random.below(4);
        ASSERT_EQ(std::min(typing_distance(words[0], words[1], most), most + 1),
                  std::min(typing_distance(words[0], words[1]), most + 1));
    }
}

TEST(Tagger, TagsByContextAndFindsNounPhrases) {
    const Tagger tagger(Models(Profile::fast).load("tagger"));
    const std::string_view sentence = "I want to check the rear wheel bearing after a quick check of my flanges.";
    const auto tokens = tokenize(sentence);
    const auto tags = tagger.tag(sentence, tokens);
    EXPECT_EQ(tags[3], Tag::VB);
    EXPECT_EQ(tags[11], Tag::NN);
    EXPECT_EQ(tags[14], Tag::NNS);
    EXPECT_EQ(noun_phrases(tags).back(), (NounPhrase{14, 15}));
    using enum Tag;
    EXPECT_EQ(noun_phrases(std::array{DT, JJ, NN, NN, VBZ, JJ, IN, NNS}), (std::vector<NounPhrase>{{1, 4}, {7, 8}}));
}

TEST(Sentiment, TellsPraiseFromComplaint) {
    const Sentiment sentiment{Models(Profile::fast)};
    EXPECT_EQ(sentiment.polarity(tokenize("Great screen and easy to use")), 1);
    EXPECT_EQ(sentiment.polarity(tokenize("The hinge is flimsy and the sound is poor")), -1);
    EXPECT_EQ(sentiment.polarity(tokenize("")), 0);
}

}  // namespace
}  // namespace threadsift::text
