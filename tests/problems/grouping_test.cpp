#include <algorithm>
#include <numeric>

#include <gtest/gtest.h>

#include "learn/sampling.hpp"
#include "problems/lexicon.hpp"
#include "problems/neighbours.hpp"
#include "problems/snapshot.hpp"

namespace threadsift::problems {
namespace {

// Few weights and crowded ids, so that ties and shared leading bits are common.
Terms random_terms(learn::Random& random, std::size_t most) {
    Terms terms(random.below(most + 1));
    for (Term& term : terms) {
        term = {static_cast<std::uint32_t>((random.below(40) << 26) + random.below(4)),
                static_cast<float>(1 + random.below(8)) / 7};
    }
    collapse(terms);
    return terms;
}

TEST(Centre, SimilarityIsTheSumOverAllPairsOfTerms) {
    learn::Random random;
    for (int round = 0; round < 200; ++round) {
        const Centre one{random_terms(random, 64)};
        const Centre other{random_terms(random, 64)};
        float sum = 0;
        for (const Term& term : one.terms) sum += term.weight * other.weight_of(term.id);
        EXPECT_EQ(mean_similarity(one, other), sum);
    }
}

TEST(Centre, KeepsTheTermsThatSortingWould) {
    learn::Random random;
    for (int round = 0; round < 200; ++round) {
        Terms sorted = random_terms(random, 100);
        Terms kept = sorted;
        random.shuffle(kept);
        const std::size_t count = 1 + random.below(40);
        keep_heaviest(kept, count);
        std::ranges::sort(sorted, std::greater(), [](const Term& term) { return std::pair(term.weight, term.id); });
        sorted.resize(std::min(count, sorted.size()));
        collapse(sorted);
        EXPECT_TRUE(std::ranges::equal(kept, sorted, {}, &Term::id, &Term::id));
    }
}

TEST(Neighbours, AreTheCentresInWhichTheTermWeighsMost) {
    std::vector<std::uint32_t> ranks(500);
    std::ranges::iota(ranks, 0);
    learn::Random().shuffle(ranks);
    std::vector<Centre> centres;
    for (const std::uint32_t rank : ranks)
        centres.emplace_back(Terms{{4, 1}, {8, static_cast<float>(rank + 1) / 100}}).measure();
    Centre point{{{4, 1}}};
    point.measure();
    const std::vector<Neighbour> nearest = Neighbours(centres).nearest(point, cosine, 20);
    ASSERT_EQ(nearest.size(), 20U);
    for (std::uint32_t i = 0; i < nearest.size(); ++i) EXPECT_EQ(ranks[nearest[i].index], i);
}

TEST(Regroup, ReportsThatShareOnlyATopicAreHalfCore) {
    const auto word = [](Hash hash, std::uint32_t tells) { return Term{term_id(hash, tells), 3}; };
    std::vector<Report> reports(20);
    for (std::size_t i = 0; i < reports.size(); ++i) {
        Wording& wording = reports[i].wording;
        wording.words = i < 10 ? Terms{word("pump"_hash, tells_what), word("leak"_hash, tells_how)}
                               : Terms{word("remote"_hash, tells_what)};
        wording.symptom = term_id(i < 10 ? "leaking"_hash : "wrong"_hash, tells_how);
        collapse(wording.words);
    }
    Snapshot snapshot;
    regroup(snapshot, reports);
    EXPECT_EQ(snapshot.centres.size(), 2U);
    for (std::size_t i = 0; i < reports.size(); ++i) EXPECT_EQ(reports[i].core, i < 10 ? 1 : 0.5F);
}

}  // namespace
}  // namespace threadsift::problems
