#pragma once

#include <algorithm>
#include <vector>

#include "search/index.hpp"

namespace threadsift::search {

// The best `limit` of the documents offered that lie in the scope and reach the floor.
class BestList {
public:
    BestList(const Index& index, const Scope& scope, std::size_t limit, float floor)
        : index_(index), scope_(scope), limit_(limit), floor_(floor) {}

    // Nothing that scores less can get in.
    float floor() const { return floor_; }

    void offer(Scored scored) {
        if (scored.score >= floor_) add(scored);
    }

    std::vector<Scored> sorted() && {
        std::ranges::sort(heap_, better);
        return std::move(heap_);
    }

private:
    void add(Scored scored) {
        if (limit_ == 0 || !scope_.admits(index_, scored.id)) return;
        heap_.push_back(scored);
        std::ranges::push_heap(heap_, better);
        if (heap_.size() > limit_) {
            std::ranges::pop_heap(heap_, better);
            heap_.pop_back();
        }
        if (heap_.size() == limit_) floor_ = heap_.front().score;
    }

    const Index& index_;
    const Scope& scope_;
    std::size_t limit_;
    float floor_;
    std::vector<Scored> heap_;  // the worst on top
};

}  // namespace threadsift::search
