#include "problems/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <ankerl/unordered_dense.h>

#include "core/parallel.hpp"
#include "problems/tables.hpp"

namespace threadsift::problems {
namespace {

constexpr double harm_weight = 4;
// Added to both the observed and the expected people, so that one or two more are not taken for growth.
constexpr double growth_damping = 3;
constexpr double least_growth = 0.5;
constexpr double most_growth = 4;

constexpr double trend_p_value = 0.01;
constexpr double trend_factor = 1.5;
// Owners often leave out the circumstances that make a fault dangerous, so a third of them is enough.
constexpr double share_for_kind = 1.0 / 3;

void count_people(Problem& problem) {
    ankerl::unordered_dense::map<Hash, Arrival> firsts;
    ankerl::unordered_dense::set<Hash> returned;
    firsts.reserve(problem.cases.size());
    // In a large forum a problem's reports lie far apart in memory, and waiting for each in turn is most of the work.
    for (const Case* report : problem.cases) __builtin_prefetch(report->sightings.data());
    for (const Case* report : problem.cases) {
        for (const Sighting& sighting : report->sightings) {
            const auto& [person, time, post] = sighting;
            Arrival& first = firsts.try_emplace(person, time, report).first->second;
            if (time != undated && (first.time == undated || time < first.time)) first = {time, report};
            problem.last = std::max(problem.last, time);
            if (comes_after_fix(problem.entry, *report, sighting)) returned.insert(person);
        }
    }
    for (const auto& [person, arrival] : firsts) problem.arrivals.push_back(arrival);
    std::ranges::stable_sort(problem.arrivals, {}, &Arrival::time);
    problem.returned = returned.size();
}

double average(std::span<const Case* const> cases, const auto& value_of) {
    double sum = 0;
    for (const Case* report : cases) sum += std::invoke(value_of, report);
    return sum / static_cast<double>(cases.size());
}

std::string commonest_hazard(std::span<const Case* const> cases) {
    std::map<std::string_view, std::size_t> hazards;
    for (const Case* report : cases) {
        if (report->is_dangerous() && report->hazard != "other") ++hazards[report->hazard];
    }
    const auto commonest = std::ranges::max_element(hazards, {}, [](const auto& entry) { return entry.second; });
    return std::string(commonest == hazards.end() ? "other" : commonest->first);
}

void complete(Outline& outline, std::span<const Case* const> cases) {
    for (const Kind kind : {Kind::crash, Kind::safety}) {
        if (average(cases, [&](const Case* report) { return report->kind >= kind; }) >= share_for_kind)
            outline.kind = kind;
    }
    if (outline.kind == Kind::safety) outline.hazard = commonest_hazard(cases);
    const auto is_new_and_grave = [](const Case* report) { return report->is_grave() && !report->is_pinned(); };
    outline.hidden = (outline.entry.muted || outline.entry.status == Status::not_a_defect) &&
                     std::ranges::none_of(cases, is_new_and_grave);
}

Trend trend_of(const Problem& problem, const Census& census, Seconds now) {
    if (problem.last == undated) return Trend::unknown;
    const Rate& rate = problem.rate;
    const Seconds start = now - days(span_days[trend_window - 1]);
    const bool is_clear = census.p_value(rate) < trend_p_value;
    if (is_clear && rate.observed > trend_factor * rate.expected) {
        return problem.dated_arrivals().front().time > start ? Trend::fresh : Trend::rising;
    }
    if (problem.last <= start) return Trend::quiet;
    if (rate.basis == 0) return Trend::unknown;
    return is_clear && rate.observed * trend_factor < rate.expected ? Trend::falling : Trend::steady;
}

void assess(Problem& problem, const Census& census, Seconds now) {
    complete(problem, problem.cases);
    count_people(problem);
    const auto reports = static_cast<double>(problem.cases.size());
    const double harm = average(problem.cases, &Case::harm);
    problem.solved = average(problem.cases, &Case::solved);
    problem.focus = ((reports * average(problem.cases, &Case::core)) + 1) / (reports + 1);
    problem.grave = std::ranges::count_if(problem.cases, &Case::is_grave);
    problem.rate = census.rate({problem.id, 0}, trend_window);
    problem.trend = trend_of(problem, census, now);

    problem.growth = std::clamp((problem.rate.observed + growth_damping) / (problem.rate.expected + growth_damping),
                                least_growth, most_growth);
    problem.score = std::sqrt(static_cast<double>(problem.arrivals.size())) * (1 + (harm_weight * harm)) *
                    problem.growth * problem.focus;
}

void apply_filter(store::Workspace& workspace, const store::Filter& filter, std::vector<Case>& cases) {
    if (filter.empty()) return;
    const std::vector<ThreadKey> admitted = store::matching_threads(workspace, filter);
    std::erase_if(cases, [&](Case& report) {
        std::erase_if(report.sightings, [&](const Sighting& one) { return filter.until && one.time > *filter.until; });
        return report.sightings.empty() || !std::ranges::binary_search(admitted, report.thread);
    });
}

}  // namespace

Outline load_outline(store::Workspace& workspace, ProblemId problem) {
    const std::vector<Case> cases = load_cases(workspace, problem);
    Outline outline{problem, load_entry(workspace, problem)};
    complete(outline, pointers_to(cases));
    return outline;
}

std::span<const Arrival> Problem::dated_arrivals() const {
    return {std::ranges::upper_bound(arrivals, undated, {}, &Arrival::time), arrivals.end()};
}

Ranking::Ranking(store::Workspace& workspace, const store::Filter& filter)
    : now(store::newest_post_time(workspace)), cases(load_cases(workspace)) {
    // A post dated in the future would keep its problem fresh for ever, and pass for a return after every fix.
    for (Case& report : cases) {
        for (Sighting& sighting : report.sightings) {
            if (sighting.time > now) sighting.time = undated;
        }
    }
    if (now && filter.until) now = std::min(*now, *filter.until);
    apply_filter(workspace, filter, cases);

    ankerl::unordered_dense::map<ProblemId, std::vector<const Case*>> members;
    std::vector<const Case*> grouped;
    for (const Case& report : cases) {
        if (report.problem != no_problem) members[report.problem].push_back(grouped.emplace_back(&report));
    }
    // A component or a hazard narrows the reports, but the forum is as busy as ever.
    const store::Filter forum{.source = filter.source,
                              .product = filter.product,
                              .forum = filter.forum,
                              .since = std::max(filter.since, std::optional(now.value_or(0) - census_reach))};
    const Census census(grouped, load_openings(workspace, forum), now.value_or(0));

    for (auto& [id, reports] : members) problems.push_back({{id, load_entry(workspace, id)}, std::move(reports)});
    parallel_for(problems.size(), [&](std::size_t i) { assess(problems[i], census, now.value_or(0)); });
    std::ranges::sort(problems, {}, [](const Problem& problem) {
        const bool is_done = problem.entry.status == Status::fixed && problem.returned == 0;
        return std::tuple(problem.hidden, is_done, -problem.score, problem.id);
    });
}

const Problem* Ranking::find(ProblemId id) const {
    const auto found = std::ranges::find(problems, id, &Problem::id);
    return found == problems.end() ? nullptr : &*found;
}

bool comes_after_fix(const Entry& entry, const Case& report, const Sighting& sighting) {
    if (entry.status != Status::fixed) return false;
    return sighting.time != undated && entry.fixed_at ? sighting.time > *entry.fixed_at : !report.is_pinned();
}

std::vector<std::pair<std::string, std::size_t>> products_of(const Problem& problem) {
    std::map<Hash, std::pair<std::string, ankerl::unordered_dense::set<Hash>>> owners;
    for (const Case* report : problem.cases) {
        if (report->product.empty()) continue;
        auto& [name, people] = owners[product_key(report->product)];
        if (name.empty()) name = report->product;
        for (const Sighting& sighting : report->sightings) people.insert(sighting.person);
    }
    std::vector<std::pair<std::string, std::size_t>> products;
    for (auto& [name, people] : owners | std::views::values) products.emplace_back(std::move(name), people.size());
    std::ranges::sort(products, [](const auto& one, const auto& other) {
        return std::tie(other.second, one.first) < std::tie(one.second, other.first);
    });
    return products;
}

}  // namespace threadsift::problems
