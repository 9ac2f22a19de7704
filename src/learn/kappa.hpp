#pragma once

#include <map>
#include <optional>
#include <string>

namespace threadsift::learn {

// How far two people agree on the same items.
class Agreement {
public:
    void add(const std::string& first, const std::string& second) {
        ++items_;
        agreed_ += first == second ? 1 : 0;
        ++uses_[first].first;
        ++uses_[second].second;
    }

    std::size_t items() const { return items_; }
    double observed() const { return agreed_ / static_cast<double>(items_); }

    // Cohen's. There is none when both gave one and the same answer throughout.
    std::optional<double> kappa() const {
        if (uses_.size() < 2) return std::nullopt;
        double by_chance = 0;
        for (const auto& [answer, uses] : uses_) by_chance += uses.first * uses.second;
        by_chance /= static_cast<double>(items_ * items_);
        return (observed() - by_chance) / (1 - by_chance);
    }

private:
    std::size_t items_ = 0;
    double agreed_ = 0;
    std::map<std::string, std::pair<double, double>> uses_;
};

}  // namespace threadsift::learn
