// Look-ups in the groups that the last analysis made, with users' edits applied. Each takes microseconds.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/hash.hpp"
#include "store/workspace.hpp"

namespace threadsift::features {

struct Spelling {
    Hash key = 0;
    std::string written;  // as people write it most often
    std::uint32_t threads = 0;
    std::string feature;  // the id of its group
};

Hash spelling_key(std::string_view phrase);

struct Group {
    std::string id;
    std::string name;
    std::string aspect;  // an id; empty when the group stands alone
    bool hidden = false;
    bool edited = false;
};

// The id of the phrase's group, whatever its case, spacing and number.
std::optional<std::string> group_of(store::Workspace& workspace, std::string_view phrase);

// The forum's own synonyms, the commonest first.
std::vector<Spelling> spellings_of(store::Workspace& workspace, std::string_view group);

std::optional<Group> load_group(store::Workspace& workspace, std::string_view id);

// By its id, the id of a group that it has absorbed, a name that a user gave it, or a spelling. Throws NotFound.
Group find_group(store::Workspace& workspace, std::string_view name);

// The id of the aspect with this id, or else of the group that find_group gives.
std::string find_id(store::Workspace& workspace, std::string_view name);

// The ids of an aspect's groups, without the hidden ones.
std::vector<std::string> groups_of_aspect(store::Workspace& workspace, std::string_view aspect);

// Every spelling, in order of key.
std::vector<Spelling> all_spellings(store::Workspace& workspace);
void save_spelling(store::Workspace& workspace, const Spelling& spelling);

// The commonest spelling, unless it is an abbreviation whose long form is common too. They come commonest first.
std::string clearest_name(std::span<const Spelling> spellings);

constexpr bool is_aspect_id(std::string_view id) { return id.starts_with("a-"); }

}  // namespace threadsift::features
