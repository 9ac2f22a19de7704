// What labels do to a thread and to its analysis. Later ones win. Nothing here touches the database.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "store/labels.hpp"

namespace threadsift::store {

// Writes them into the `labels` of the thread and its posts, with what follows from them and without what they
// contradict.
void state_labels(Thread& thread, std::span<const Label> labels);

// Replaces the verdicts that they speak of.
void correct(Analysis& analysis, const Thread& thread, std::span<const Label> labels);

// Where the phrase is first written, in any letter case.
std::optional<Excerpt> find_phrase(const Thread& thread, std::string_view phrase);

}  // namespace threadsift::store
