#include "features/group_ids.hpp"

#include <algorithm>

#include "features/spellings.hpp"

namespace threadsift::features {
namespace {

std::string first_free_id(std::string_view name, const auto& is_free) {
    for (Hash hash = spelling_key(name);; hash = combine(hash, 1))
        if (std::string id = fmt::format("f-{:06x}", hash % 0x1000000); is_free(id)) return id;
}

}  // namespace

GroupIds::GroupIds(store::Workspace& workspace) {
    store::Database& database = workspace.database();
    for (Spelling& spelling : all_spellings(workspace)) old_[spelling.key] = std::move(spelling.feature);
    for (const store::Record& row : database.query("SELECT spelling, feature FROM feature_pins"))
        pins_[static_cast<Hash>(row.integer(0))] = row.text(1);
    for (const store::Record& row : database.query("SELECT id FROM used_feature_ids")) used_.insert(row.text(0));
}

// A new spelling follows the pinned one that is written most like it, else the first pinned one of its cluster. A
// spelling of another group does not, since the user saw the two groups and left them apart.
void GroupIds::apply_pins(std::span<Spelling> spellings, std::span<const std::uint32_t> clusters) const {
    ankerl::unordered_dense::map<std::uint32_t, std::string> of_cluster;
    ankerl::unordered_dense::map<Hash, std::string> of_form;
    for (const auto [spelling, cluster] : std::views::zip(spellings, clusters)) {
        const auto pin = pins_.find(spelling.key);
        spelling.feature = pin == pins_.end() ? "" : pin->second;
        if (spelling.feature.empty()) continue;
        of_cluster.try_emplace(cluster, spelling.feature);
        of_form.try_emplace(form_key(words_of(spelling.written)), spelling.feature);
    }
    for (const auto [spelling, cluster] : std::views::zip(spellings, clusters)) {
        if (!spelling.feature.empty() || !of_cluster.contains(cluster)) continue;
        const auto same_form = of_form.find(form_key(words_of(spelling.written)));
        const auto old = old_.find(spelling.key);
        if (same_form != of_form.end())
            spelling.feature = same_form->second;
        else if (old == old_.end())
            spelling.feature = of_cluster.at(cluster);
        else if (old->second == of_cluster.at(cluster))
            spelling.feature = old->second;
    }
}

std::map<std::string, std::string> GroupIds::assign(std::span<Spelling> spellings,
                                                    std::span<const std::uint32_t> clusters) {
    apply_pins(spellings, clusters);
    ankerl::unordered_dense::set<std::string> kept(std::views::values(pins_).begin(), std::views::values(pins_).end());

    std::map<std::pair<std::uint32_t, std::string_view>, std::uint64_t> shared;  // threads, by cluster and old id
    for (const auto [spelling, cluster] : std::views::zip(spellings, clusters))
        if (const auto old = old_.find(spelling.key); old != old_.end() && spelling.feature.empty())
            shared[{cluster, old->second}] += spelling.threads;
    std::vector<std::pair<std::pair<std::uint32_t, std::string_view>, std::uint64_t>> overlaps(shared.begin(),
                                                                                               shared.end());
    std::ranges::stable_sort(overlaps, std::greater(), [](const auto& overlap) { return overlap.second; });

    std::vector<std::string> ids(spellings.size());
    for (const auto& [cluster, old] : overlaps | std::views::keys)
        if (ids[cluster].empty() && kept.emplace(old).second) ids[cluster] = old;
    for (const auto [spelling, cluster] : std::views::zip(spellings, clusters)) {
        if (!spelling.feature.empty()) continue;
        if (ids[cluster].empty())
            ids[cluster] = first_free_id(spellings[cluster].written,
                                         [&](const std::string& id) { return used_.insert(id).second; });
        spelling.feature = ids[cluster];
    }
    std::map<std::string, std::string> heirs;
    for (const Spelling& spelling : spellings)
        if (const auto old = old_.find(spelling.key); old != old_.end() && !kept.contains(old->second))
            heirs.try_emplace(old->second, spelling.feature);
    return heirs;
}

std::string fresh_id(store::Workspace& workspace, std::string_view name) {
    return first_free_id(name, [&](const std::string& id) {
        return !workspace.database().integer("SELECT 1 FROM used_feature_ids WHERE id = ?", id);
    });
}

void record_heir(store::Workspace& workspace, std::string_view id, std::string_view heir) {
    workspace.database().run("UPDATE feature_heirs SET heir = ? WHERE heir = ?", heir, id);
    workspace.database().run("INSERT OR REPLACE INTO feature_heirs VALUES (?, ?)", id, heir);
}

std::string aspect_id(std::string_view leading_group) { return fmt::format("a{}", leading_group.substr(1)); }

}  // namespace threadsift::features
