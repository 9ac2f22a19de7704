#include "app/stages.hpp"
#include "search/indexing.hpp"
#include "search/manifest.hpp"

namespace threadsift::app {

ForumStage search_index_forum_stage() {
    return {
        .name = "search index",
        .stamp = [](Session&, const Models& models) { return combine(search::index_format, models.stamp("words")); },
        .update =
            [](Session& session, const ForumUpdate& update) {
                search::update_index(session.workspace(), update.changed, update.rebuild, update.models,
                                     session.progress);
            },
        .damage = [](Session& session) { return search::index_damage(search::index_folder(session.workspace())); }};
}

}  // namespace threadsift::app
