// Users' edits of groups. They take effect at once, and outlive every later analysis.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "features/catalogue.hpp"

namespace threadsift::features {

// Groups are given by id.
void merge_groups(store::Workspace& workspace, std::string_view kept, std::span<const std::string> absorbed);

// Moves the phrases, in any case, spacing and number, to a new group, and returns its id.
std::string split_group(store::Workspace& workspace, std::string_view group, std::span<const std::string> phrases);

void rename_group(store::Workspace& workspace, std::string_view group, std::string_view name);
void hide_group(store::Workspace& workspace, std::string_view group, bool hidden);

}  // namespace threadsift::features
