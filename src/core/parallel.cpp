#include "core/parallel.hpp"

#include <atomic>
#include <future>
#include <memory>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "core/progress.hpp"

namespace threadsift {
namespace {

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer cannot see how oneTBB hands work over, and would report every loop. It gets plain threads.
void spread(std::size_t count, const auto& step) {
    std::atomic<std::size_t> next = 0;
    const auto take_steps = [&] {
        for (std::size_t i = next++; i < count; i = next++) step(i);
    };
    std::future<void> other = std::async(std::launch::async, take_steps);
    take_steps();
    other.get();
}
#else
void spread(std::size_t count, const auto& step) {
    // Isolated, so that a call that waits for a nested loop is not entered again while it holds thread-local state.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, step); });
}
#endif

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    const auto step = [&](std::size_t i) {
        throw_if_interrupted();
        work(i);
    };
    if (count == 1) return step(0);
    spread(count, step);
}

void limit_cores(std::size_t cores) {
    static std::unique_ptr<tbb::global_control> limit;
    limit = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, cores);
}

}  // namespace threadsift
