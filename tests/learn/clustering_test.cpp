#include <algorithm>
#include <cmath>
#include <numeric>

#include <gtest/gtest.h>

#include "learn/average_link.hpp"
#include "learn/b_cubed.hpp"
#include "learn/dbscan.hpp"
#include "learn/principal_components.hpp"
#include "learn/sampling.hpp"

namespace threadsift::learn {
namespace {

using Labels = std::vector<std::uint32_t>;

TEST(Dbscan, GrowsThroughCorePointsOnly) {
    // The path 0-1-2-3, with 4 and 5 on 1, and 6 alone.
    Neighbours near(7);
    for (const auto& [one, other] : {std::pair{0U, 1U}, {1, 2}, {2, 3}, {1, 4}, {1, 5}}) {
        near[one].push_back({other, 1});
        near[other].push_back({one, 1});
    }
    EXPECT_EQ(dbscan(near, 2), (Labels{0, 0, 0, 0, 0, 0, 6}));
    EXPECT_EQ(dbscan(near, 4), (Labels{1, 1, 1, 3, 1, 1, 6}));
}

Labels plain_average_link(std::uint32_t items, const Similarity& similarity, float least) {
    Labels clusters(items);
    std::iota(clusters.begin(), clusters.end(), 0);
    while (true) {
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::pair<float, float>> between;
        for (std::uint32_t one = 0; one < items; ++one) {
            for (std::uint32_t other = 0; other < items; ++other) {
                if (clusters[one] >= clusters[other]) continue;
                auto& [sum, count] = between[{clusters[one], clusters[other]}];
                sum += similarity(one, other);
                ++count;
            }
        }
        const auto mean = [](const auto& entry) { return entry.second.first / entry.second.second; };
        const auto best = std::ranges::max_element(between, {}, mean);
        if (best == between.end() || mean(*best) < least) return clusters;
        std::ranges::replace(clusters, best->first.second, best->first.first);
    }
}

TEST(AverageLink, AgreesWithThePlainMethod) {
    Random random;
    for (int round = 0; round < 10; ++round) {
        std::vector<float> places(25);
        for (float& place : places) place = static_cast<float>(random.uniform());
        const auto similarity = [&](std::uint32_t one, std::uint32_t other) {
            return -std::abs(places[one] - places[other]);
        };
        EXPECT_EQ(average_link(25, similarity, -0.15F), plain_average_link(25, similarity, -0.15F));
    }
}

TEST(Neighbours, HyperplanesFindNearlyAllClosePairs) {
    constexpr std::size_t size = 96;
    constexpr float least = 0.62F;
    Random random;
    std::vector points(600, std::vector<float>(size));
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t at = 0; at < size; ++at)
            points[i][at] =
                static_cast<float>(random.uniform() - 0.5) / 5 + (i % 2 == 1 ? points[i - 1][at] * 0.55F : 0);
        const float length = std::sqrt(std::inner_product(points[i].begin(), points[i].end(), points[i].begin(), 0.F));
        for (float& value : points[i]) value /= length;
    }
    const auto cosine = [&](std::uint32_t one, std::uint32_t other) {
        return std::inner_product(points[one].begin(), points[one].end(), points[other].begin(), 0.F);
    };
    const std::vector keys(std::from_range, points | std::views::transform(HyperplaneKeys(size, 64, 8)));
    const Neighbours found = find_neighbours(keys, cosine, {.least = least, .most = 100});
    double pairs = 0;
    double hits = 0;
    for (std::uint32_t one = 0; one < points.size(); ++one) {
        for (std::uint32_t other = 0; other < one; ++other) {
            pairs += cosine(one, other) >= least;
            hits += std::ranges::contains(found[one], other, &Neighbour::item);
        }
    }
    EXPECT_GT(pairs, 150);
    EXPECT_LE(hits, pairs);
    EXPECT_GE(hits / pairs, 0.97);
}

TEST(BCubed, KnownAnswer) {
    const BCubed score = b_cubed(std::vector<std::uint64_t>{1, 1, 2, 2}, std::vector<std::uint64_t>{7, 7, 7, 8});
    EXPECT_NEAR(score.precision, 2.0 / 3, 1e-9);
    EXPECT_NEAR(score.recall, 0.75, 1e-9);
}

TEST(PrincipalComponents, PutTheWidestDirectionFirst) {
    const auto reduced = principal_components(std::vector<std::vector<float>>{{4, 5}, {-2, -3}, {1, 1}}, 2);
    EXPECT_NEAR(std::abs(reduced[0][0]), 5, 1e-4);
    EXPECT_NEAR(reduced[0][1], 0, 1e-4);
}

}  // namespace
}  // namespace threadsift::learn
