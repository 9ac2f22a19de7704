// Problems and alerts as the verbs give them.
#pragma once

#include <string>
#include <vector>

#include "app/session.hpp"
#include "problems/alert_log.hpp"

namespace threadsift::app {

// Of the whole forum. It is kept until the workspace changes.
const problems::Ranking& whole_ranking(Session& session);

Json problem_row(const problems::Ranking& ranking, const problems::Problem& problem);

// The same, with its history, quotes, fixes, threads and alerts.
Json problem_in_full(Session& session, const problems::Ranking& ranking, const problems::Problem& problem);

// The problem that the alert is about, or null. It reads that problem's reports only, not the whole forum's.
const problems::Outline* subject_of(Session& session, const problems::Alert& alert);

Json alert_row(Session& session, const problems::Alert& alert, const std::string& id);

}  // namespace threadsift::app
