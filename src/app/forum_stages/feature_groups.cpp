#include "app/stages.hpp"
#include "features/snapshot.hpp"

namespace threadsift::app {

ForumStage feature_groups_forum_stage() {
    return {.name = "feature groups",
            .stamp = [](Session&, const Models& models) { return features::grouping_stamp(models); },
            .update =
                [](Session& session, const ForumUpdate& update) {
                    if (update.rebuild)
                        features::rebuild_groups(session.workspace(), update.changed, update.models, update.encoder);
                    else
                        features::extend_groups(session.workspace(), update.changed, update.models);
                }};
}

}  // namespace threadsift::app
