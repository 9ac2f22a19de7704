// Searches a small index whose segment has been changed, under a checksum that fits.
#include <fstream>

#include "core/resources.hpp"
#include "core/thread_json.hpp"
#include "search/explanation.hpp"
#include "search/indexing.hpp"
#include "store/importer.hpp"
#include "targets.hpp"

namespace threadsift {
namespace {

using namespace search;

Path make_index() {
    constexpr std::size_t threads = 8;
    store::Workspace workspace(scratch_folder() / "indexed", store::Workspace::Open::create);
    store::Importer importer(workspace);
    for (const auto line :
         *find_resource("examples/brindle.jsonl") | std::views::split('\n') | std::views::take(threads))
        importer.add(parse_thread(std::string_view(line)));
    importer.commit();
    update_index(workspace, store::all_threads(workspace), true, Models(Profile::best), {});
    return index_folder(workspace);
}

// Each column is as likely to be changed as any other, whatever its size, and so are their sizes.
std::string edited(std::string bytes, std::span<const Edit> edits) {
    SegmentColumns<Mapped> segment;
    map_columns(bytes, segment.columns());
    auto parts =
        std::apply([](const auto&... column) { return std::vector{std::as_bytes(column)...}; }, segment.columns());
    parts.push_back(std::as_bytes(std::span(bytes).first(parts.size() * sizeof(std::uint64_t))));
    for (const auto [part, place, value] : edits) {
        const auto column = parts[part % parts.size()];
        const_cast<std::byte&>(column[place % column.size()]) = static_cast<std::byte>(value);
    }
    return bytes;
}

void use(const Index& index, const std::string& text) {
    static const Ranker learned = load_ranker(Models(Profile::best), Method::learned);
    static const Ranker formula = load_ranker(Models(Profile::fast), Method::formula);
    const Request request{.text = text, .vector = std::vector(text::vector_size, 0.05F)};
    for (const Ranker* ranker : {&learned, &formula}) {
        const Results results = search::search(index, *ranker, request);
        if (!results.hits.empty()) explain(index, *ranker, results.query, results.hits.front());
        complete_matches(index, results.query, {});
    }
    rank_helpers(index, index.current_documents());
    std::ignore = index.find(3);
}

}  // namespace

void fuzz_index(std::string_view edits) {
    static const Path folder = make_index();
    static const Manifest sound = read_manifest(folder);
    static const std::string segment = read_file(folder / sound.segments.front().file);
    static const std::string query = [] {
        const Index index(folder);
        return fmt::format("{} baterry moto", index.segments().front().title_of(index.document(0)));
    }();
    static Path last;

    const std::string bytes = edited(segment, edits_in(edits));
    Manifest manifest = sound;
    manifest.segments.front().file = fmt::format("{:016x}", hash_bytes(bytes));
    std::filesystem::remove(last);
    last = folder / manifest.segments.front().file;
    std::ofstream(last, std::ios::binary) << bytes;
    use(Index(folder, manifest), query);
}

}  // namespace threadsift
