// Gives groups ids that last: a group keeps the id of the old group that it overlaps most.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include <ankerl/unordered_dense.h>

#include "features/catalogue.hpp"

namespace threadsift::features {

class GroupIds {
public:
    // Remembers the groups, the pins and the ids in use as they are now.
    explicit GroupIds(store::Workspace& workspace);

    // Sets each spelling's `feature`. `clusters` gives the spelling that leads each one's cluster; users' pins overrule
    // it. Returns the heir of each old id that no group kept.
    std::map<std::string, std::string> assign(std::span<Spelling> spellings, std::span<const std::uint32_t> clusters);

private:
    void apply_pins(std::span<Spelling> spellings, std::span<const std::uint32_t> clusters) const;

    ankerl::unordered_dense::map<Hash, std::string> old_;
    ankerl::unordered_dense::map<Hash, std::string> pins_;
    ankerl::unordered_dense::set<std::string> used_;
};

// One that the workspace has never used, made from the name so that it is the same in any workspace.
std::string fresh_id(store::Workspace& workspace, std::string_view name);

// From now on `id`, and every id that led to it, leads to `heir`.
void record_heir(store::Workspace& workspace, std::string_view id, std::string_view heir);

std::string aspect_id(std::string_view leading_group);

}  // namespace threadsift::features
