#include "store/analyses.hpp"

#include <algorithm>

#include "core/analysis_json.hpp"
#include "core/parallel.hpp"
#include "text/reading.hpp"

namespace threadsift::store {

std::vector<ThreadKey> outdated_threads(Workspace& workspace, std::string_view stamps, bool need_vectors) {
    std::vector<ThreadKey> keys = keys_of(workspace.database().query(
        "SELECT thread FROM unanalysed UNION ALL SELECT thread FROM analyses a "
        "WHERE stamps != ? OR (? AND NOT EXISTS (SELECT 1 FROM vectors v WHERE v.thread = a.thread))",
        stamps, need_vectors));
    if (need_vectors) keys.append_range(damaged_vectors(workspace));
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
}

std::string analysis_stamps(Workspace& workspace, ThreadKey key) {
    return workspace.database().text("SELECT stamps FROM analyses WHERE thread = ?", key).value_or("");
}

void save_analyses(Workspace& workspace, std::span<const StoredThread> threads, std::string_view stamps) {
    Database& database = workspace.database();
    const auto packed =
        parallel_map(threads.size(), [&](std::size_t i) { return pack_analysis(*threads[i].analysis); });
    const std::int64_t sequence = last_sequence(workspace) + 1;
    workspace.set_setting("sequence", sequence);
    for (std::size_t i = 0; i < threads.size(); ++i) {
        const ThreadKey key = threads[i].key;
        const auto& [readable, defects, outcome, features] = *threads[i].analysis;
        database.run("INSERT OR REPLACE INTO analyses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", key, stamps,
                     sequence, readable, defects.defect, defects.safety, std::to_underlying(defects.kind),
                     defects.severity, defects.hazard,
                     defects.components.empty() ? std::string() : defects.components.front(), defects.symptom,
                     outcome.solved, outcome.question, outcome.marked);
        database.run("INSERT OR REPLACE INTO analysis_bodies VALUES (?, ?)", key, Blob{packed[i]});
        database.run("DELETE FROM unanalysed WHERE thread = ?", key);
    }
}

void save_vector(Workspace& workspace, const StoredThread& thread) {
    const std::string packed = text::pack_vector(thread.vector);
    workspace.database().run("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?)", thread.key,
                             text::vector_stamp(thread.thread), hash_bytes(packed), Blob{packed});
}

std::vector<ThreadKey> damaged_vectors(Workspace& workspace) {
    std::vector<ThreadKey> keys;
    for (const Record& row : workspace.database().query("SELECT thread, packed, checksum FROM vectors")) {
        if (hash_bytes(row.bytes(1)) != static_cast<Hash>(row.integer(2))) keys.push_back(row.integer(0));
    }
    return keys;
}

std::int64_t last_sequence(Workspace& workspace) {
    const Json sequence = workspace.setting("sequence");
    return sequence.is_null() ? 0 : sequence.get<std::int64_t>();
}

std::vector<ThreadKey> analysed_since(Workspace& workspace, std::int64_t sequence) {
    std::vector<ThreadKey> keys =
        keys_of(workspace.database().query("SELECT thread FROM analyses WHERE sequence > ?", sequence));
    std::ranges::sort(keys);
    return keys;
}

}  // namespace threadsift::store
