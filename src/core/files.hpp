#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace threadsift {

using Path = std::filesystem::path;

std::string read_file(const Path& path);

// How the name of a file starts while replace_file is writing it.
inline constexpr std::string_view partial_file_prefix = ".partial-";

// After a crash or a failed write, `path` holds the old bytes or the new ones, whole.
void replace_file(const Path& path, std::string_view bytes,
                  std::filesystem::perms permissions = std::filesystem::perms::owner_read |
                                                       std::filesystem::perms::owner_write);

// A read-only view of a whole file. It stays valid when the file is replaced or removed.
class MappedFile {
public:
    explicit MappedFile(const Path& path);
    MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
    ~MappedFile();

    std::string_view bytes() const { return bytes_; }

private:
    std::string_view bytes_;
};

}  // namespace threadsift
