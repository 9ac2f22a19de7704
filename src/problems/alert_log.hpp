// The alerts that were raised in this workspace, and how far each has got on its way to the user.
#pragma once

#include <string>
#include <vector>

#include "problems/ranking.hpp"
#include "problems/signals.hpp"

namespace threadsift::problems {

enum class Delivery : std::uint8_t {
    waiting,
    shown,  // printed while no webhook was set
    sent,
};

struct LoggedAlert : Alert {
    std::string id;
    bool ongoing = false;
    Delivery delivery = Delivery::waiting;
};

// Made from what the alert says, so it is the same in a copy of the workspace and after any retry.
std::string alert_id(store::Workspace& workspace, const Alert& alert);

// In the order in which they were raised. One whose threads have all been forgotten is left out.
std::vector<LoggedAlert> load_alerts(store::Workspace& workspace);
void log_alert(store::Workspace& workspace, const Alert& alert);
void set_delivery(store::Workspace& workspace, const std::string& id, Delivery delivery);

// Checks the problems as they are now, and logs what is news.
void raise_rises(store::Workspace& workspace);

// Logs each problem that has come back, once for each time that it was marked fixed.
void raise_returns(store::Workspace& workspace);

// The problem that now holds most of the alert's threads, or no_problem. A watch's alert has none.
ProblemId problem_of(store::Workspace& workspace, const Alert& alert);

}  // namespace threadsift::problems
