#include "defects/term_index.hpp"

#include <gtest/gtest.h>

#include "learn/sampling.hpp"

namespace threadsift::defects {
namespace {

TEST(TermIndex, FindsWhatTheVocabularyFinds) {
    learn::Random random(1);
    for (const std::size_t size : {0, 1, 2, 7, 64, 5000}) {
        // The ends of the range, and neighbours that share their top bits.
        learn::Bag terms{0, 1, 2, 3, 4, 5, 6, 0xffffffff};
        while (terms.size() < 2 * size) terms.push_back(random.next());
        random.shuffle(terms);
        const learn::Bag held(terms.begin(), terms.begin() + size);
        const learn::Vocabulary vocabulary({&held, 1}, 1);
        const TermIndex index(vocabulary);
        for (const Hash term : terms) {
            const auto [column, known] = index.find(term);
            EXPECT_EQ(known ? column : learn::Vocabulary::unknown, vocabulary.column_of(term));
        }
    }
}

}  // namespace
}  // namespace threadsift::defects
