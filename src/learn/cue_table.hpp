// A model's weights by hashed cue, too many for the processor's cache. A cue and its weights lie side by side, and
// the cues of one decision are fetched together, so they cost about one wait for memory in all.
#pragma once

#include <bit>
#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

namespace threadsift::learn {

template <class Weights>
class CueTable {
public:
    struct Entry {
        std::uint32_t cue = 0;  // 0 in an empty place
        Weights weights{};
    };

    CueTable() = default;
    explicit CueTable(std::span<const Entry> entries) : places_(std::bit_ceil(entries.size() * 3 / 2 + 1)) {
        for (const Entry& entry : entries)
            if (entry.cue != 0) places_[place_of(entry.cue)] = entry;
    }

    void prefetch(std::span<const std::uint32_t> cues) const {
        for (const std::uint32_t cue : cues) {
            const Entry& entry = places_[cue & (places_.size() - 1)];
            __builtin_prefetch(&entry);
            __builtin_prefetch(&entry + 1);
        }
    }

    // All zero for a cue that it does not hold.
    const Weights& operator[](std::uint32_t cue) const { return places_[place_of(cue)].weights; }

    auto entries() const {
        return places_ | std::views::filter([](const Entry& entry) { return entry.cue != 0; });
    }

private:
    std::size_t place_of(std::uint32_t cue) const {
        const std::size_t mask = places_.size() - 1;
        std::size_t place = cue & mask;
        while (places_[place].cue != cue && places_[place].cue != 0) place = (place + 1) & mask;
        return place;
    }

    std::vector<Entry> places_ = std::vector<Entry>(1);
};

}  // namespace threadsift::learn
