// The one small file that says which files make up the index. Replacing it is what changes the index.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace threadsift::search {

// Raise it when the files' layout or meaning changes.
inline constexpr int index_format = 3;

struct Manifest {
    struct Entry {
        std::string file;                     // a file's name is its checksum
        std::vector<std::uint16_t> replaced;  // documents of which a later segment has a newer version
    };

    std::vector<Entry> segments;
    std::string members;
    std::string synonyms;
};

// Throws DamagedIndex when it is missing, damaged or of another format.
Manifest read_manifest(const Path& folder);

// Also removes the files that it does not name.
void write_manifest(const Path& folder, const Manifest& manifest);

// Returns the file's name.
std::string write_index_file(const Path& folder, std::string_view bytes);

// Reads every file whole. Says what is wrong, or nothing.
std::string index_damage(const Path& folder);

// Throws DamagedIndex when a file was altered after the manifest was written. It reads no other file, so that a
// search starts at once.
void verify_touched_files(const Path& folder, const Manifest& manifest);

}  // namespace threadsift::search
