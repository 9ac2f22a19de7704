// The forum's problems as centres: made anew from all reports now and then, and added to in between.
#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "problems/weights.hpp"

namespace threadsift::problems {

struct Snapshot {
    SourceWeights weights;
    std::vector<Centre> centres;
    std::vector<ProblemId> ids;  // of each centre; a problem that a user merged has several
    ProblemId next_id = 1;
};

// For each id that has gone out of use, the problem that got most of its reports.
using Heirs = std::map<ProblemId, ProblemId>;

// Groups all the reports anew and sets their `problem` and `fit`. The problems that they come with carry over by
// largest overlap, and held reports stay where they are.
Heirs regroup(Snapshot& snapshot, std::span<Report> reports);

// Fits reports into the snapshot, where they may also form new problems. Returns the centres that changed.
std::set<std::size_t> place(Snapshot& snapshot, std::span<Report* const> reports);

// A report with a poorer fit is placed again together with the next new ones, in case they are the start of a fault
// not seen before. That is done for this many of the latest.
inline constexpr float settled_fit = 0.4F;
inline constexpr std::size_t retried_reports = 100;

}  // namespace threadsift::problems
