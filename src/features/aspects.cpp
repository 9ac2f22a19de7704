#include "features/aspects.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/parallel.hpp"
#include "learn/average_link.hpp"

namespace threadsift::features {
namespace {

constexpr std::size_t most_seeds = 1000;
constexpr float least_similarity = 0.16F;
constexpr float company_share = 0.6F;
constexpr float half_company = 30;  // companions at which it gets half of that share
constexpr float context_share = 0.3F;
// Everything on a car forum is about cars. Taking away part of the mean leaves what tells its parts apart.
constexpr float centring = 0.6F;

using Part = text::Vector Form::*;

// Puts a form's meaning and its context into one vector.
class Space {
public:
    Space(std::span<const Form* const> seeds, Part meaning) : parts_{meaning, &Form::context} {
        for (const auto [part, mean] : std::views::zip(parts_, means_)) {
            mean.resize((seeds.front()->*part).size());
            for (const Form* form : seeds)
                for (const auto [sum, value] : std::views::zip(mean, form->*part))
                    sum += centring * value / static_cast<float>(seeds.size());
        }
    }

    text::Vector place(const Form& form) const {
        text::Vector whole;
        for (const auto [part, mean, share] :
             std::views::zip(parts_, means_, std::array{1 - context_share, context_share})) {
            text::Vector vector = form.*part;
            if (text::dot(vector, vector) > 0) std::ranges::transform(vector, mean, vector.begin(), std::minus());
            text::normalize(vector);
            for (const float value : vector) whole.push_back(value * std::sqrt(share));
        }
        text::normalize(whole);
        return whole;
    }

private:
    std::array<Part, 2> parts_;
    std::array<text::Vector, 2> means_;
};

// For each seed, how much more often than by chance threads name it with each other seed: a "compressor" belongs with
// "AC" though the words are unlike. Its squared length is the weight that it has earned.
std::vector<text::Vector> company_of(std::size_t seeds, const NamedTogether& threads) {
    std::vector company(seeds, text::Vector(seeds));
    std::vector<float> totals(seeds);
    float total = 0;
    for (const auto& named : threads) {
        for (const auto [one, other] : std::views::cartesian_product(named, named)) {
            if (one == other || std::max(one, other) >= seeds) continue;
            ++company[one][other];
            ++totals[one];
            ++total;
        }
    }
    for (std::size_t one = 0; one < seeds; ++one) {
        text::Vector& row = company[one];
        for (std::size_t other = 0; other < seeds; ++other) {
            const float expected = totals[one] * totals[other] / std::max(total, 1.F);
            row[other] = std::max(0.F, std::log((row[other] + 1) / (expected + 1)));
        }
        row[one] = std::ranges::max(row);
        text::normalize(row);
        for (float& value : row) value *= std::sqrt(company_share * totals[one] / (totals[one] + half_company));
    }
    return company;
}

// The mean of each cluster with more than one member.
std::vector<std::pair<std::uint32_t, text::Vector>> centres_of(std::span<const Form* const> seeds,
                                                               std::span<const std::uint32_t> clusters,
                                                               const Space& space) {
    std::map<std::uint32_t, text::Vector> centres;
    for (const auto [seed, cluster] : std::views::zip(seeds, clusters)) {
        const auto size = static_cast<float>(std::ranges::count(clusters, cluster));
        if (size == 1) continue;
        const text::Vector place = space.place(*seed);
        centres[cluster].resize(place.size());
        for (const auto [sum, value] : std::views::zip(centres[cluster], place)) sum += value / size;
    }
    return {centres.begin(), centres.end()};
}

}  // namespace

std::vector<std::uint32_t> find_aspects(std::span<const Form* const> forms, const NamedTogether& threads) {
    if (forms.empty()) return {};
    const auto seeds = forms.first(std::min(forms.size(), most_seeds));
    const bool encoded = std::ranges::none_of(seeds, [](const Form* form) { return form->encoded.empty(); });
    const Space of_seeds(seeds, encoded ? &Form::encoded : &Form::meaning);
    std::vector<text::Vector> places = company_of(seeds.size(), threads);
    parallel_for(seeds.size(), [&](std::size_t i) {
        const float rest = std::sqrt(1 - text::dot(places[i], places[i]));
        for (const float value : of_seeds.place(*seeds[i])) places[i].push_back(rest * value);
    });
    std::vector<std::uint32_t> aspects = learn::average_link(
        seeds.size(), [&](std::uint32_t one, std::uint32_t other) { return text::dot(places[one], places[other]); },
        least_similarity);

    const Space of_all(seeds, &Form::meaning);
    const auto centres = centres_of(seeds, aspects, of_all);
    aspects.append_range(parallel_map(forms.size() - seeds.size(), [&](std::size_t i) {
        const text::Vector place = of_all.place(*forms[seeds.size() + i]);
        auto nearest = static_cast<std::uint32_t>(seeds.size() + i);
        float best = least_similarity;
        for (const auto& [aspect, centre] : centres)
            if (const float similarity = text::dot(place, centre); similarity > best)
                std::tie(best, nearest) = std::pair(similarity, aspect);
        return nearest;
    }));
    return aspects;
}

}  // namespace threadsift::features
