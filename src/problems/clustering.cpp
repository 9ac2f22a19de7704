#include "problems/clustering.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <ranges>

#include "core/parallel.hpp"
#include "core/progress.hpp"

namespace threadsift::problems {
namespace {

constexpr std::size_t graph_neighbours = 6;
// Groups that no edge of the first graph links get another chance in a graph of the groups.
constexpr int graphs = 3;
// An edge that has weakened by less than this since it was queued is taken at once, which bounds the requeuing.
constexpr float slack = 0.02F;

// A group of this size knows its subject. Another shares that when the term has this part of its own subject's weight;
// if neither does, their likeness counts for less.
constexpr std::uint32_t sure_size = 3;
constexpr float shared_subject = 0.25F;
constexpr float other_subject = 0.7F;

// Without this floor, a vague group would pass for the twin of everything near it.
constexpr float least_cohesion = 0.3F;
constexpr float shared_gist = 0.6F;
constexpr float same_gist_bonus = 0.15F;

struct Edge {
    float likeness;
    std::uint32_t one;
    std::uint32_t other;

    auto operator<=>(const Edge&) const = default;
};

std::vector<Edge> near_edges(std::span<const Centre> points, Likeness likeness, float least) {
    const Neighbours index(points);
    const auto nearest = parallel_map(
        points.size(), [&](std::size_t i) { return index.nearest(points[i], likeness, graph_neighbours); });
    std::vector<Edge> edges;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        for (const auto& [other, alike] : nearest[i]) {
            if (other != i && alike >= least) edges.push_back({alike, i, other});
        }
    }
    return edges;
}

// Broken spokes and broken kickstands are told in much the same words, but neither group speaks of the other's subject.
float subject_factor(const Centre& one, const Centre& other) {
    if (std::max(one.size, other.size) < sure_size) return 1;
    const bool is_shared = one.weight_of(other.what.id) >= shared_subject * one.what.weight ||
                           other.weight_of(one.what.id) >= shared_subject * other.what.weight;
    return is_shared ? 1 : other_subject;
}

float affinity(const Centre& one, const Centre& other) {
    return mean_similarity(one, other) * subject_factor(one, other);
}

// The mean similarity of two different reports of the group.
float cohesion(const Centre& centre) {
    const auto size = static_cast<float>(centre.size);
    return size < 2 ? 1 : std::max(least_cohesion, ((size * centre.length * centre.length) - 1) / (size - 1));
}

bool shares_gist(const Centre& one, const Centre& other) {
    return one.weight_of(other.what.id) >= shared_gist * one.what.weight &&
           one.weight_of(other.how.id) >= shared_gist * one.how.weight;
}

// Near 1 when the reports of the two groups are as like each other as those within them.
float twinship(const Centre& one, const Centre& other) {
    const bool has_same_gist = shares_gist(one, other) && shares_gist(other, one);
    return (affinity(one, other) / std::sqrt(cohesion(one) * cohesion(other))) + (has_same_gist ? same_gist_bonus : 0);
}

// The groups that `outer` makes of the groups `inner`, in terms of the members of those.
std::vector<Group> flatten(std::vector<Group> outer, std::span<const Group> inner) {
    for (Group& group : outer) {
        for (const std::uint32_t part : std::exchange(group.members, {}))
            group.members.append_range(inner[part].members);
        std::ranges::sort(group.members);
    }
    return outer;
}

std::vector<Centre> take_centres(std::span<Group> groups) {
    return groups | std::views::transform(&Group::centre) | std::views::as_rvalue | std::ranges::to<std::vector>();
}

std::vector<Group> join_along_edges(std::span<const Centre> points, Likeness likeness, float least) {
    std::vector<std::uint32_t> parents(points.size());
    std::ranges::iota(parents, 0);
    const auto root_of = [&](std::uint32_t point) {
        while (parents[point] != point) point = parents[point] = parents[parents[point]];
        return point;
    };
    ankerl::unordered_dense::map<std::uint32_t, Centre> joined;
    const auto centre = [&](std::uint32_t root) -> const Centre& {
        const auto found = joined.find(root);
        return found == joined.end() ? points[root] : found->second;
    };

    std::priority_queue queue(std::less<>(), near_edges(points, likeness, least));
    while (!queue.empty()) {
        throw_if_interrupted();
        const Edge edge = queue.top();
        queue.pop();
        const std::uint32_t one = root_of(edge.one);
        const std::uint32_t other = root_of(edge.other);
        if (one == other) continue;
        const float alike = likeness(centre(one), centre(other));
        if (alike < least) continue;
        if (alike < edge.likeness - slack) {
            queue.push({alike, one, other});
            continue;
        }
        Centre mean = mean_of(std::array{&centre(one), &centre(other)});
        joined.erase(std::max(one, other));
        joined[std::min(one, other)] = std::move(mean);
        parents[std::max(one, other)] = std::min(one, other);
    }

    std::vector<Group> groups;
    std::vector<std::uint32_t> group_of(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        if (root_of(i) == i) {
            group_of[i] = groups.size();
            groups.push_back({.centre = centre(i)});
        }
        groups[group_of[root_of(i)]].members.push_back(i);
    }
    return groups;
}

}  // namespace

Centre centre_of(std::span<const Centre> points, std::span<const std::uint32_t> members) {
    return mean_of(members | std::views::transform([&](std::uint32_t i) { return &points[i]; }) |
                   std::ranges::to<std::vector>());
}

std::vector<Group> agglomerate(std::span<const Centre> points, Likeness likeness, float least) {
    std::vector<Group> groups = join_along_edges(points, likeness, least);
    std::size_t before = points.size();
    for (int graph = 1; graph < graphs && groups.size() < before; ++graph) {
        before = groups.size();
        groups = flatten(join_along_edges(take_centres(groups), likeness, least), groups);
    }
    return groups;
}

std::vector<Group> form_groups(std::span<const Centre> points, float least) {
    std::vector<Group> groups = agglomerate(points, affinity, least);
    std::erase_if(groups, [](const Group& group) { return group.members.size() < 2; });
    return groups;
}

std::vector<Group> reassign(std::span<const Centre> points, std::vector<Group> groups, const Admits& admits) {
    const std::vector<Centre> centres = take_centres(groups);
    const Neighbours index(centres);

    const auto nearest =
        parallel_map(points.size(), [&](std::size_t i) { return index.nearest(points[i], cosine, 1); });
    for (Group& group : groups) group.members.clear();
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        if (nearest[i].empty()) continue;
        const auto [group, fit] = nearest[i].front();
        if (admits(i, centres[group], fit)) groups[group].members.push_back(i);
    }
    std::erase_if(groups, [](const Group& group) { return group.members.size() < 2; });
    parallel_for(groups.size(), [&](std::size_t i) { groups[i].centre = centre_of(points, groups[i].members); });
    return groups;
}

std::vector<Group> join_twins(std::vector<Group> groups, float least) {
    return flatten(agglomerate(take_centres(groups), twinship, least), groups);
}

}  // namespace threadsift::problems
