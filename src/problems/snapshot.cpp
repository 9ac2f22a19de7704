#include "problems/snapshot.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/parallel.hpp"
#include "problems/clustering.hpp"
#include "problems/lexicon.hpp"

namespace threadsift::problems {
namespace {

// The fit that a report needs: when it states the gist, when it does not, and when it is grave and about another thing.
constexpr float core_fit = 0.25F;
constexpr float loose_fit = 0.35F;
constexpr float unmistakable_fit = 0.55F;
constexpr float least_twinship = 0.72F;
constexpr int refinements = 2;

// The mean similarity that makes a group. More reports can bear finer distinctions.
float least_similarity(std::size_t reports) {
    constexpr float at_a_thousand = 0.24F;
    constexpr float per_tenfold = 0.05F;
    const float tenfolds = std::log10(static_cast<float>(std::max<std::size_t>(reports, 1)) / 1000);
    return at_a_thousand + (per_tenfold * std::clamp(tenfolds, -0.5F, 2.F));
}

// A fire or an injury must not vanish into a problem that it only resembles.
bool may_join(const Case& report, const Centre& point, const Centre& centre, float fit) {
    if (point.states_gist_of(centre)) return fit >= core_fit;
    if (!report.is_grave()) return fit >= loose_fit;
    if (point.weight_of(centre.what.id) > 0) return fit >= settled_fit;
    // A small group's centre may owe the fit to this very report.
    constexpr std::uint32_t large_group = 10;
    return centre.size >= large_group && fit >= unmistakable_fit;
}

// Reports on one topic share its name, and the analysis gives each a symptom. That is half the evidence that they share
// a fault: the other half is a word of their own for how it fails.
float core_of(const Report& report, const Centre& point, const Centre& centre) {
    if (!point.states_gist_of(centre)) return 0;
    const auto tells_the_fault = [&](const Term& word) {
        return (word.id & tells_how) != 0 && centre.weight_of(word.id) >= telling_share * centre.how.weight;
    };
    return std::ranges::any_of(report.wording.words, tells_the_fault) ? 1 : 0.5F;
}

void put(Report& report, ProblemId problem, const Centre& point, const Centre& centre) {
    report.problem = problem;
    report.fit = cosine(point, centre);
    report.core = core_of(report, point, centre);
}

void take_out(Report& report) {
    if (!report.is_pinned()) report.problem = no_problem;
    report.fit = 0;
    report.core = report.is_pinned() ? 1 : 0;
}

std::vector<Group> find_groups(std::span<const Report> reports, std::span<const Centre> points) {
    const Admits admits = [&](std::size_t i, const Centre& centre, float fit) {
        return may_join(reports[i], points[i], centre, fit);
    };
    std::vector<Group> groups = form_groups(points, least_similarity(points.size()));
    for (int round = 0; round < refinements; ++round) {
        groups = reassign(points, join_twins(std::move(groups), least_twinship), admits);
    }
    groups = join_twins(std::move(groups), least_twinship);

    std::vector<bool> is_grouped(points.size());
    for (const Group& group : groups) {
        for (const std::uint32_t member : group.members) is_grouped[member] = true;
    }
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        if (!is_grouped[i] && reports[i].is_dangerous()) groups.push_back({{i}, points[i]});
    }
    std::ranges::stable_sort(groups, std::greater(), [](const Group& group) { return group.members.size(); });
    return groups;
}

struct Overlap {
    std::size_t reports;
    ProblemId problem;
    std::size_t group;
    bool is_most_of_group;
};

// The largest first.
std::vector<Overlap> overlaps_of(std::span<const Group> groups, std::span<const Report> reports) {
    std::vector<Overlap> overlaps;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        std::map<ProblemId, std::size_t> counts;
        std::size_t placed = 0;
        for (const std::uint32_t member : groups[group].members) {
            if (reports[member].problem == no_problem) continue;
            ++counts[reports[member].problem];
            ++placed;
        }
        for (const auto& [problem, count] : counts) overlaps.push_back({count, problem, group, 2 * count > placed});
    }
    std::ranges::stable_sort(overlaps, std::greater(), &Overlap::reports);
    return overlaps;
}

}  // namespace

Heirs regroup(Snapshot& snapshot, std::span<Report> reports) {
    snapshot.weights = SourceWeights::fit(reports);
    const auto points =
        parallel_map(reports.size(), [&](std::size_t i) { return snapshot.weights.point_of(reports[i]); });
    std::vector<Group> groups = find_groups(reports, points);

    std::map<ProblemId, std::vector<std::uint32_t>> held;
    for (std::uint32_t i = 0; i < reports.size(); ++i) {
        if (reports[i].is_pinned() && reports[i].problem != no_problem) held[reports[i].problem].push_back(i);
    }
    const std::vector<Overlap> overlaps = overlaps_of(groups, reports);
    std::set<ProblemId> carried;
    snapshot.ids.assign(groups.size(), no_problem);
    for (const Overlap& overlap : overlaps) {
        // An edited problem takes every group that is mostly its own, and no other: its name, status or silence
        // must not pass to another fault.
        const bool may_take =
            held.contains(overlap.problem) ? overlap.is_most_of_group : !carried.contains(overlap.problem);
        if (!may_take || snapshot.ids[overlap.group] != no_problem) continue;
        snapshot.ids[overlap.group] = overlap.problem;
        carried.insert(overlap.problem);
    }
    for (ProblemId& id : snapshot.ids) {
        if (id == no_problem) id = snapshot.next_id++;
    }
    for (const auto& [problem, members] : held) {
        if (!carried.insert(problem).second) continue;
        groups.push_back({members, centre_of(points, members)});
        snapshot.ids.push_back(problem);
    }
    Heirs heirs;
    for (const Overlap& overlap : overlaps) {
        if (!carried.contains(overlap.problem)) heirs.try_emplace(overlap.problem, snapshot.ids[overlap.group]);
    }

    std::ranges::for_each(reports, take_out);
    snapshot.centres.clear();
    for (const auto& [group, id] : std::views::zip(groups, snapshot.ids)) {
        for (const std::uint32_t member : group.members) {
            Report& report = reports[member];
            if (!report.is_pinned() || report.problem == id) put(report, id, points[member], group.centre);
        }
        snapshot.centres.push_back(std::move(group.centre));
    }
    return heirs;
}

std::set<std::size_t> place(Snapshot& snapshot, std::span<Report* const> reports) {
    const auto points =
        parallel_map(reports.size(), [&](std::size_t i) { return snapshot.weights.point_of(*reports[i]); });
    const Neighbours index(snapshot.centres);
    const auto nearest = parallel_map(points.size(), [&](std::size_t i) {
        const auto found = index.nearest(points[i], cosine, 1);
        return found.empty() ? Neighbour{0, 0} : found.front();
    });

    std::set<std::size_t> changed;
    const auto join = [&](std::size_t i) {
        const auto [centre, fit] = nearest[i];
        // A report that is placed again is in the centre already, and a poor fit would only blur it.
        if (fit >= settled_fit && reports[i]->problem != snapshot.ids[centre]) {
            absorb(snapshot.centres[centre], points[i]);
            changed.insert(centre);
        }
        put(*reports[i], snapshot.ids[centre], points[i], snapshot.centres[centre]);
    };
    std::vector<std::size_t> unsettled;
    std::vector<Centre> unsettled_points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto [centre, fit] = nearest[i];
        if (fit > 0 && may_join(*reports[i], points[i], snapshot.centres[centre], fit)) {
            join(i);
        } else {
            take_out(*reports[i]);
        }
        if (fit >= settled_fit && reports[i]->problem != no_problem) continue;
        unsettled.push_back(i);
        unsettled_points.push_back(points[i]);
    }

    for (Group& group : agglomerate(unsettled_points, mean_similarity, settled_fit)) {
        const Report& first = *reports[unsettled[group.members.front()]];
        if (group.members.size() == 1 && (first.problem != no_problem || !first.is_dangerous())) continue;
        for (const std::uint32_t member : group.members) {
            put(*reports[unsettled[member]], snapshot.next_id, unsettled_points[member], group.centre);
        }
        changed.insert(snapshot.centres.size());
        snapshot.centres.push_back(std::move(group.centre));
        snapshot.ids.push_back(snapshot.next_id++);
    }
    return changed;
}

}  // namespace threadsift::problems
