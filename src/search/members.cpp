#include "search/members.hpp"

#include <algorithm>

#include <ankerl/unordered_dense.h>

#include "core/analysis.hpp"
#include "search/index.hpp"

namespace threadsift::search {
namespace {

constexpr float days_per_year = 365.25F;

// The author of the best reply, unless that is the asker; else 0.
Hash best_helper(const Document& document, Mapped<PostRecord> posts) {
    if (document.best_post >= posts.size()) return 0;
    const Hash member = posts[document.best_post].member;
    return member == posts.front().member ? 0 : member;
}

}  // namespace

std::vector<Member> measure_members(const Index& index, std::span<const DocumentId> documents) {
    struct Days {
        std::int32_t first = std::numeric_limits<std::int32_t>::max();
        std::int32_t last = PostRecord::no_day;
    };
    ankerl::unordered_dense::map<Hash, std::uint32_t> numbers;
    ankerl::unordered_dense::set<Hash> forum_visits;
    std::vector<Member> members;
    std::vector<Days> days;
    std::vector<Edge> edges;
    const auto number_of = [&](Hash id) {
        const auto [found, is_new] = numbers.try_emplace(id, members.size());
        if (is_new) {
            members.push_back({.id = id});
            days.emplace_back();
        }
        return found->second;
    };
    for (const DocumentId id : documents) {
        const Document& document = index.document(id);
        const Mapped<PostRecord> posts = index.posts(id);
        for (const PostRecord& post : posts) {
            if (post.member == 0) continue;
            const std::uint32_t number = number_of(post.member);
            ++members[number].posts;
            if (forum_visits.insert(combine(post.member, document.forum)).second) ++members[number].forums;
            if (post.day != PostRecord::no_day) {
                days[number] = {std::min(days[number].first, post.day), std::max(days[number].last, post.day)};
            }
            if (const Hash answered = at(posts, post.parent).member) edges.push_back({number, number_of(answered)});
        }
        if (const Hash helper = best_helper(document, posts); helper != 0 && document.solved >= decision_threshold) {
            ++members[numbers.at(helper)].fixes;
        }
    }

    const std::vector<Centrality> network = centralities(members.size(), std::move(edges));
    for (std::size_t number = 0; number < members.size(); ++number) {
        Member& member = members[number];
        const auto [first, last] = days[number];
        member.active_days = last == PostRecord::no_day ? 0 : static_cast<float>(std::int64_t{last} - first);
        member.posts_per_year = member.posts / std::max(1.F, member.active_days / days_per_year);
        member.network = network[number];
    }
    std::ranges::sort(members, {}, &Member::id);
    return members;
}

const Member* find_member(std::span<const Member> members, Hash id) {
    const auto found = std::ranges::lower_bound(members, id, {}, &Member::id);
    return found != members.end() && found->id == id ? &*found : nullptr;
}

std::vector<Helper> rank_helpers(const Index& index, std::span<const DocumentId> documents,
                                 std::span<const float> weights) {
    struct Tally {
        Helper helper;
        std::size_t last_thread = 0;  // plus 1
        double example_credit = -1;
    };
    ankerl::unordered_dense::map<Hash, Tally> tallies;
    for (std::size_t i = 0; i < documents.size(); ++i) {
        const Document& document = index.document(documents[i]);
        const Mapped<PostRecord> posts = index.posts(documents[i]);
        for (std::uint32_t post = 1; post < posts.size(); ++post) {
            const Hash member = posts[post].member;
            if (member == 0 || member == posts.front().member) continue;
            auto& [helper, last_thread, example_credit] = tallies[member];
            helper.id = member;
            helper.threads += std::exchange(last_thread, i + 1) != i + 1;
            if (post != document.best_post) continue;
            const double credit = document.solved * (weights.empty() ? 1 : weights[i]);
            helper.score += credit;
            helper.fixes += document.solved >= decision_threshold;
            if (credit > example_credit) {
                example_credit = credit;
                helper.example_document = documents[i];
            }
        }
    }
    std::vector<Helper> helpers;
    for (const auto& [id, tally] : tallies) {
        if (tally.example_credit >= 0) helpers.push_back(tally.helper);
    }
    std::ranges::sort(helpers, better);
    return helpers;
}

}  // namespace threadsift::search
