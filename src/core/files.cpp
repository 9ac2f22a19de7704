#include "core/files.hpp"

#include <cerrno>
#include <fstream>
#include <sstream>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.hpp"

namespace threadsift {
namespace {

[[noreturn]] void fail(std::string_view action, const Path& path, int cause = errno) {
    throw Error("cannot {} {}: {}", action, path.string(), std::generic_category().message(cause));
}

struct Descriptor {
    int number;

    ~Descriptor() {
        if (number >= 0) close(number);
    }
};

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

}  // namespace

std::string read_file(const Path& path) {
    if (std::filesystem::is_directory(path)) fail("read", path, EISDIR);
    const std::ifstream file(path, std::ios::binary);
    if (!file) fail("read", path);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return std::move(bytes).str();
}

void replace_file(const Path& path, std::string_view bytes, std::filesystem::perms permissions) {
    const Path folder = std::filesystem::absolute(path).parent_path();
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (failure) fail("write", path, failure.value());

    std::string partial = folder / fmt::format("{}XXXXXX", partial_file_prefix);
    const Descriptor file{mkstemp(partial.data())};
    if (file.number < 0) fail("write", path);
    if (!write_all(file.number, bytes) || fchmod(file.number, static_cast<mode_t>(permissions)) != 0 ||
        fsync(file.number) != 0 || rename(partial.c_str(), path.c_str()) != 0) {
        const int cause = errno;
        unlink(partial.c_str());
        fail("write", path, cause);
    }
    const Descriptor parent{open(folder.c_str(), O_RDONLY | O_CLOEXEC)};
    if (parent.number >= 0) fsync(parent.number);
}

MappedFile::MappedFile(const Path& path) {
    const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    struct stat status{};
    if (file.number < 0 || fstat(file.number, &status) != 0) fail("read", path);
    if (status.st_size == 0) return;
    void* start = mmap(nullptr, status.st_size, PROT_READ, MAP_SHARED, file.number, 0);
    if (start == MAP_FAILED) fail("read", path);
    bytes_ = {static_cast<const char*>(start), static_cast<std::size_t>(status.st_size)};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

}  // namespace threadsift
