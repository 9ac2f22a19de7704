// Preloaded into the program by tests/command/test_faults.py, to make one of its writes go wrong.
//
// FAULT_FOLDER: only writes to files beneath it count. FAULT_AT: the number of the write, from 1.
// FAULT: "error" fails that one, "full" that one and all later, "kill" writes half and dies.
// With FAULT_AT=0 nothing fails, and the number of writes is printed at exit.
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include <sys/syscall.h>
#include <unistd.h>

namespace {

std::atomic<long> writes{0};

long fault_at() { return std::strtol(std::getenv("FAULT_AT"), nullptr, 10); }

bool counts(int file) {
    std::array<char, 4096> path{};
    return readlink(("/proc/self/fd/" + std::to_string(file)).c_str(), path.data(), path.size() - 1) > 0 &&
           std::string_view(path.data()).starts_with(std::getenv("FAULT_FOLDER"));
}

long attempt(long call, int file, const void* bytes, std::size_t size, off_t offset) {
    if (counts(file)) {
        const long number = ++writes;
        const std::string_view fault = std::getenv("FAULT");
        if (number == fault_at() && fault == "kill") {
            syscall(call, file, bytes, size / 2, offset);
            kill(getpid(), SIGKILL);
        }
        if (number == fault_at() || (number > fault_at() && fault == "full")) {
            errno = fault == "full" ? ENOSPC : EIO;
            return -1;
        }
    }
    return syscall(call, file, bytes, size, offset);
}

[[gnu::destructor]] void report() {
    if (fault_at() == 0) std::fprintf(stderr, "\nwrites: %ld\n", writes.load());
}

}  // namespace

extern "C" {
ssize_t write(int file, const void* bytes, std::size_t size) { return attempt(SYS_write, file, bytes, size, 0); }
ssize_t pwrite(int file, const void* bytes, std::size_t size, off_t offset) {
    return attempt(SYS_pwrite64, file, bytes, size, offset);
}
ssize_t pwrite64(int file, const void* bytes, std::size_t size, off_t offset) {
    return pwrite(file, bytes, size, offset);
}
}
