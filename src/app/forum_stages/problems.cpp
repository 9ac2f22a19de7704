#include "app/stages.hpp"
#include "problems/alert_log.hpp"
#include "problems/aliases.hpp"
#include "problems/lexicon.hpp"
#include "problems/update.hpp"

namespace threadsift::app {
namespace {

// Raise it when a change of code alters the grouping.
constexpr Hash rules_version = 4;

Hash stamp(Session& session, const Models& /*models*/) {
    return combine(combine(rules_version, problems::lexicon_stamp()), problems::aliases_stamp(session.workspace()));
}

void update(Session& session, const ForumUpdate& update) {
    store::Workspace& workspace = session.workspace();
    problems::assign_products(workspace, update.changed);
    if (update.rebuild) {
        problems::rebuild_problems(workspace, update.encoder != nullptr);
    } else {
        problems::extend_problems(workspace, update.changed);
    }
    problems::raise_rises(workspace);
    problems::raise_returns(workspace);
}

}  // namespace

ForumStage problems_forum_stage() { return {.name = "problems", .stamp = stamp, .update = update}; }

}  // namespace threadsift::app
