#include "search/indexing.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "search/index.hpp"
#include "search/segment_writer.hpp"

namespace threadsift::search {
namespace {

// Small segments are written again with the new threads, so that daily updates leave few of them. This bounds the
// extra work of one update.
constexpr std::size_t max_merged_threads = 16'384;

// So few that their tokens are still in the processor's cache when they are added.
constexpr std::size_t drafts_at_once = 32;

// Up to this size the member network is measured at every update, and beyond it only with each new snapshot.
constexpr float small_forum_threads = 20'000;

// Takes the changed threads out of the manifest's segments, and returns them with those of the segments to be merged.
std::vector<store::ThreadKey> retire(const Path& folder, Manifest& manifest,
                                     std::span<const store::ThreadKey> changed) {
    const Index index(folder, manifest);
    for (const store::ThreadKey key : changed) {
        if (const auto id = index.find(key)) manifest.segments[*id >> 16].replaced.push_back(place_in_segment(*id));
    }
    for (Manifest::Entry& entry : manifest.segments) std::ranges::sort(entry.replaced);

    std::vector<store::ThreadKey> keys(changed.begin(), changed.end());
    while (!manifest.segments.empty()) {
        const Mapped<Document> last = index.segments()[manifest.segments.size() - 1].documents;
        if (last.size() > 2 * keys.size() || last.size() + keys.size() > max_merged_threads) break;
        for (const Document& document : last) keys.push_back(document.key);
        manifest.segments.pop_back();
    }
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
}

}  // namespace

Path index_folder(const store::Workspace& workspace) { return workspace.derived_folder() / "search"; }

void update_index(store::Workspace& workspace, std::span<const store::ThreadKey> changed, bool rebuild,
                  const Models& models, const Progress& progress) {
    const Path folder = index_folder(workspace);
    Manifest manifest = rebuild ? Manifest() : read_manifest(folder);
    const std::vector<store::ThreadKey> keys = retire(folder, manifest, changed);

    const features::WordVectors word_vectors(models.load("words"));
    const auto new_writer = [&] { return SegmentWriter(word_vectors, models.profile() == Profile::best); };
    SegmentWriter writer = new_writer();
    const auto finish_segment = [&] {
        manifest.segments.push_back({write_index_file(folder, std::exchange(writer, new_writer()).finish())});
    };
    std::size_t done = 0;
    store::for_each_batch(workspace, keys, [&](std::span<store::StoredThread> batch) {
        for (const auto part : batch | std::views::chunk(drafts_at_once)) {
            for (const Draft& draft : parallel_map(part.size(), [&](std::size_t i) { return draft_of(part[i]); })) {
                writer.add(draft);
                if (writer.full()) finish_segment();
            }
        }
        progress.advance("Indexing", done += batch.size(), keys.size());
    });
    if (writer.threads() > 0) finish_segment();

    if (const Index index(folder, manifest); rebuild || index.threads() <= small_forum_threads) {
        std::vector<Member> members = measure_members(index, index.current_documents());
        manifest.members = write_index_file(folder, write_columns(std::tie(members)));
    }
    std::vector<Synonym> synonyms = gather_synonyms(workspace);
    manifest.synonyms = write_index_file(folder, write_columns(std::tie(synonyms)));
    write_manifest(folder, manifest);
}

}  // namespace threadsift::search
