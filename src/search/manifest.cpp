#include "search/manifest.hpp"

#include <set>

#include "core/hash.hpp"
#include "core/json.hpp"
#include "search/column_file.hpp"

namespace threadsift::search {
namespace {

constexpr std::string_view manifest_file = "manifest.json";

std::string checksum_of(std::string_view bytes) { return fmt::format("{:016x}", hash_bytes(bytes)); }

std::set<std::string> files_of(const Manifest& manifest) {
    std::set<std::string> files{manifest.members, manifest.synonyms};
    for (const Manifest::Entry& entry : manifest.segments) files.insert(entry.file);
    return files;
}

bool has_changed(const Path& file) { return checksum_of(MappedFile(file).bytes()) != file.filename(); }

}  // namespace

Manifest read_manifest(const Path& folder) {
    if (!std::filesystem::exists(folder / manifest_file)) throw DamagedIndex();
    const Json saved = Json::parse(read_file(folder / manifest_file), nullptr, false);
    const Json& index = member(saved, "index");
    if (member(saved, "format") != index_format || member(saved, "checksum") != checksum_of(dump(index))) {
        throw DamagedIndex();
    }
    Manifest manifest{.members = index.at("members"), .synonyms = index.at("synonyms")};
    for (const Json& entry : index.at("segments"))
        manifest.segments.push_back({entry.at("file"), entry.at("replaced")});
    return manifest;
}

void write_manifest(const Path& folder, const Manifest& manifest) {
    Json index{{"members", manifest.members}, {"synonyms", manifest.synonyms}, {"segments", Json::array()}};
    for (const Manifest::Entry& entry : manifest.segments) {
        index["segments"].push_back({{"file", entry.file}, {"replaced", entry.replaced}});
    }
    replace_file(folder / manifest_file,
                 dump({{"format", index_format}, {"checksum", checksum_of(dump(index))}, {"index", index}}));

    const std::set<std::string> kept = files_of(manifest);
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        const std::string name = file.path().filename().string();
        if (name != manifest_file && !kept.contains(name)) std::filesystem::remove(file);
    }
}

std::string write_index_file(const Path& folder, std::string_view bytes) {
    std::filesystem::create_directories(folder);
    std::string name = checksum_of(bytes);
    replace_file(folder / name, bytes);
    return name;
}

void verify_touched_files(const Path& folder, const Manifest& manifest) {
    std::error_code missing;
    const auto written = last_write_time(folder / manifest_file, missing);
    for (const std::string& name : files_of(manifest)) {
        if (!name.empty() && last_write_time(folder / name, missing) > written && has_changed(folder / name))
            throw DamagedIndex();
    }
}

std::string index_damage(const Path& folder) {
    try {
        for (const std::string& name : files_of(read_manifest(folder))) {
            if (has_changed(folder / name)) return fmt::format("{} has changed", (folder / name).string());
        }
        return {};
    } catch (const DamagedIndex&) {
        return fmt::format("{} is missing or damaged", (folder / manifest_file).string());
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace threadsift::search
