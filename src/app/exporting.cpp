#include "app/exporting.hpp"

#include "core/analysis_json.hpp"
#include "core/parallel.hpp"

namespace threadsift::app {

std::vector<Json> export_rows(store::Workspace& workspace, std::span<const store::StoredThread> threads) {
    auto rows = parallel_map(threads.size(),
                             [&](std::size_t i) { return export_thread(threads[i].thread, threads[i].analysis); });
    for (std::size_t i = 0; i < threads.size(); ++i) {
        if (!threads[i].analysis) continue;
        rows[i]["analysis"]["problem"] =
            or_null(workspace.database().text("SELECT problem FROM thread_problems WHERE thread = ?", threads[i].key));
    }
    return rows;
}

}  // namespace threadsift::app
