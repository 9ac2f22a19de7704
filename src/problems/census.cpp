#include "problems/census.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include <ankerl/unordered_dense.h>
#include <fmt/format.h>

namespace threadsift::problems {
namespace {

// A source with fewer earlier threads has no past to speak of.
constexpr double least_past_threads = 10;
// What a problem never seen before is taken to have had.
constexpr double prior_reports = 0.5;
// The other products count for as much as this many of the product's own threads.
constexpr double borrowed_threads = 100;

struct Split {
    double recent;
    double past;
};

Split split(std::span<const double> counts, std::size_t window) {
    return {std::reduce(counts.begin(), counts.begin() + window), std::reduce(counts.begin() + window, counts.end())};
}

}  // namespace

std::optional<Seconds> forum_now(store::Workspace& workspace) {
    const auto newest = workspace.database().integer("SELECT max(last_post) FROM threads WHERE last_post <= ?",
                                                     current_time() + days(1));
    return newest ? newest : store::newest_post_time(workspace);
}

std::vector<Opening> load_openings(store::Workspace& workspace, const store::Filter& filter) {
    const store::Condition condition = store::condition_of(filter);
    std::vector<Opening> openings;
    for (const store::Record& row : workspace.database().query_with(
             fmt::format("SELECT opened, source, product FROM listing WHERE opened IS NOT NULL AND {}", condition.sql),
             condition.values)) {
        openings.push_back({row.integer(0), hash_word(row.bytes(1)), product_key(row.bytes(2))});
    }
    std::ranges::sort(openings, {}, &Opening::time);
    return openings;
}

Census::Census(std::span<const Case* const> cases, std::span<const Opening> openings, Seconds now) : now_(now) {
    for (const Opening& opening :
         std::ranges::subrange(std::ranges::upper_bound(openings, now - census_reach, {}, &Opening::time),
                               std::ranges::upper_bound(openings, now, {}, &Opening::time))) {
        ++volumes_[{opening.source, 0}][span_of(opening.time)];
        if (opening.product != 0) ++volumes_[{opening.source, opening.product}][span_of(opening.time)];
    }
    count_arrivals(cases);
}

std::size_t Census::span_of(Seconds time) const {
    return std::ranges::upper_bound(span_days, (now_ - time) / seconds_per_day) - span_days.begin();
}

void Census::count_arrivals(std::span<const Case* const> cases) {
    struct Seen {
        Arrival arrival;
        Hash person;
    };
    std::vector<Seen> seen;
    double people = 0;
    double squares = 0;
    for (const Case* report : cases) {
        if (report->problem == no_problem) continue;
        const std::size_t before = seen.size();
        for (const Sighting& sighting : report->sightings) {
            if (sighting.time > now_ - census_reach && sighting.time <= now_) {
                seen.push_back({{sighting.time, report}, sighting.person});
            }
        }
        const auto count = static_cast<double>(seen.size() - before);
        people += count;
        squares += count * count;
    }
    if (people > 0) dispersion_ = squares / people;
    std::ranges::stable_sort(seen, {}, [](const Seen& one) { return one.arrival.time; });

    ankerl::unordered_dense::set<Hash> counted;
    for (const auto& [arrival, person] : seen) {
        const Case& report = *arrival.report;
        const bool is_first = counted.insert(combine(person, report.problem)).second;
        if (is_first) arrivals_[report.problem].push_back(arrival);
        const auto count = [&](Hash product) {
            Stratum& stratum = strata_[{report.problem, product}][report.source];
            if (is_first) ++stratum.people[span_of(arrival.time)];
            if (arrival.time == report.opened()) ++stratum.threads[span_of(arrival.time)];
        };
        count(0);
        if (!report.product.empty()) count(product_key(report.product));
    }
}

Rate Census::rate(Cell cell, std::size_t window) const {
    Rate rate;
    const auto found = strata_.find(cell);
    if (found == strata_.end()) return rate;
    for (const auto& [source, stratum] : found->second) {
        const auto others = [&](Hash product, const Stratum& own) {
            const auto volume = volumes_.find({source, product});
            const Split all = volume == volumes_.end() ? Split{} : split(volume->second, window);
            const Split mine = split(own.threads, window);
            return Split{std::max(all.recent - mine.recent, 0.0) + 1, std::max(all.past - mine.past, 0.0)};
        };
        const Stratum& whole = strata_.at({cell.problem, 0}).at(source);
        const Split forum = others(0, whole);
        if (forum.past < least_past_threads) continue;
        const Split people = split(stratum.people, window);
        const Split volume = others(cell.product, stratum);
        const double borrowed = cell.product == 0 ? 0 : std::min(borrowed_threads, forum.past);
        const double basis = people.past + prior_reports + (borrowed * split(whole.people, window).past / forum.past);
        rate.observed += people.recent;
        rate.expected += basis * volume.recent / (volume.past + borrowed);
        rate.basis += basis;
    }
    return rate;
}

double Census::p_value(const Rate& rate) const {
    const double excess = std::abs(rate.observed - rate.expected) - 0.5;
    if (rate.basis == 0 || excess <= 0) return 1;
    const double observed = rate.expected + std::copysign(excess, rate.observed - rate.expected);
    const double total = observed + rate.basis;
    const double share = rate.expected / (rate.expected + rate.basis);
    const double log_ratio =
        (observed * std::log(observed / (total * share))) + (rate.basis * std::log(rate.basis / (total * (1 - share))));
    return std::erfc(std::sqrt(std::max(log_ratio, 0.0) / dispersion_)) / 2;
}

std::vector<Arrival> Census::arrivals(Cell cell, std::size_t window) const {
    std::vector<Arrival> found;
    for (const Arrival& arrival : arrivals_.at(cell.problem) | std::views::reverse) {
        if (span_of(arrival.time) >= window) break;
        if (cell.product == 0 || product_key(arrival.report->product) == cell.product) found.push_back(arrival);
    }
    return found;
}

std::vector<Cell> Census::cells(std::size_t window) const {
    std::vector<Cell> found;
    for (const auto& [cell, strata] : strata_) {
        const auto has_somebody = [&](const auto& entry) { return split(entry.second.people, window).recent > 0; };
        if (std::ranges::any_of(strata, has_somebody)) found.push_back(cell);
    }
    return found;
}

}  // namespace threadsift::problems
