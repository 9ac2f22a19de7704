#include "core/progress.hpp"

#include <atomic>

#include "core/error.hpp"

namespace threadsift {
namespace {

std::atomic<bool> interrupt_requested{false};

}  // namespace

void request_interrupt() { interrupt_requested = true; }

bool is_interrupted() { return interrupt_requested.load(std::memory_order_relaxed); }

void throw_if_interrupted() {
    if (is_interrupted()) throw Interrupted();
}

}  // namespace threadsift
