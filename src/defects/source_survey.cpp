#include "defects/source_survey.hpp"

#include <algorithm>
#include <map>

#include <ankerl/unordered_dense.h>

#include "core/parallel.hpp"
#include "core/strings.hpp"
#include "defects/taxonomy.hpp"
#include "learn/logistic.hpp"
#include "text/reading.hpp"

namespace threadsift::defects {
namespace {

using text::Verdict;

// A template's line opens this many different threads, and this share of them. A signature ends one member's posts.
constexpr std::size_t least_repeats = 5;
constexpr double least_repeat_share = 0.03;
constexpr double least_title_share = 0.01;  // automatic titles come in several kinds
constexpr std::size_t least_signed = 4;
constexpr std::size_t signature_lines = 4;

constexpr std::size_t most_voters = 600;
constexpr std::size_t least_voters = 20;
constexpr float clear_majority = 0.5F;
constexpr float gadget_majority = 0.65F;

struct Line {
    std::string_view text;
    std::set<Hash> openings;               // that hold it; copies of one opening count once
    std::map<Hash, std::set<Hash>> signs;  // for each author, the posts that end in it
    bool is_title = false;

    bool is_repeated(std::size_t threads) const {
        return openings.size() >= std::max<std::size_t>(
                                      least_repeats, (is_title ? least_title_share : least_repeat_share) * threads) ||
               std::ranges::any_of(signs | std::views::values,
                                   [](auto& posts) { return posts.size() >= least_signed; });
    }
};

ankerl::unordered_dense::map<Hash, Line> lines_of(std::span<const Thread> sample) {
    ankerl::unordered_dense::map<Hash, Line> lines;
    for (const Thread& thread : sample) {
        const Hash opening = hash_bytes(thread.posts.front().text);
        const auto opens = [&](std::string_view text, Hash key) {
            lines.try_emplace(key, text).first->second.openings.insert(opening);
        };
        text::for_each_line(thread.title, [&](std::string_view text, Hash key) {
            opens(text, key);
            lines.at(key).is_title = true;
        });
        text::for_each_line(thread.posts.front().text, opens);
        for (const Post& post : thread.posts) {
            if (post.author.empty() || !post.text.contains('\n')) continue;
            std::vector<std::pair<std::string_view, Hash>> own;
            text::for_each_line(post.text, [&](std::string_view text, Hash key) { own.emplace_back(text, key); });
            for (const auto& [text, key] :
                 own | std::views::drop(1) | std::views::reverse | std::views::take(signature_lines))
                lines.try_emplace(key, text).first->second.signs[hash_word(post.author)].insert(hash_bytes(post.text));
        }
    }
    return lines;
}

// Many owners write "Stopped working" or "Caught fire" in the very same words. A heading or a check box is the form's.
bool states_a_fault(std::string_view line) {
    constexpr float sure = 0.8F;
    line = trim(line);
    if (line.starts_with('#') || line.starts_with("**") || line.ends_with(':') || line.substr(0, 6).contains(']'))
        return false;
    return text::Encoder::of(Profile::fast).encode(line).verdicts.chance_of_defect() >= sure;
}

// The kind of product that most of the votes are for, or nothing.
std::string elected(std::span<const std::vector<float>> votes) {
    const auto& names = text::classes_of(Verdict::product);
    std::map<std::string_view, float> shares;
    for (const auto& vote : votes) {
        for (const auto [name, share] : std::views::zip(names, vote)) shares[name] += share / votes.size();
    }
    const auto [winner, share] = *std::ranges::max_element(shares, {}, [](const auto& each) { return each.second; });
    if (share >= clear_majority) return std::string(winner);
    // A device's forum also speaks of its software, which that taxonomy has as a component.
    if (shares[electronics_taxonomy] + shares[software_taxonomy] >= gadget_majority)
        return std::string(electronics_taxonomy);
    return "";
}

}  // namespace

text::SourceTraits survey(std::span<const Thread> sample) {
    text::SourceTraits traits;
    for (const auto& [key, line] : lines_of(sample)) {
        if (line.is_repeated(sample.size()) && !states_a_fault(line.text)) traits.boilerplate.insert(key);
    }
    if (sample.size() < least_voters) return traits;

    const std::size_t voters = std::min(sample.size(), most_voters);
    const auto voter = [&](std::size_t i) -> const Thread& { return sample[i * sample.size() / voters]; };
    const auto votes = parallel_map(voters, [&](std::size_t i) {
        const Thread opening{.title = voter(i).title, .posts = {voter(i).posts.front()}};
        return text::Reading(opening, nullptr, {}, &traits).encoding().verdicts.probabilities(Verdict::product);
    });
    const std::string product = traits.products[""] = elected(votes);

    // One site, such as Reddit, may hold the forums of quite different products.
    std::map<std::string, std::vector<std::vector<float>>> by_forum;
    for (std::size_t i = 0; i < voters; ++i) by_forum[voter(i).forum].push_back(votes[i]);
    for (const auto& [forum, own_votes] : by_forum) {
        if (forum.empty() || own_votes.size() < least_voters) continue;
        const std::string own = elected(own_votes);
        if (!own.empty() && (product.empty() || (own == vehicle_taxonomy) != (product == vehicle_taxonomy)))
            traits.products[forum] = own;
    }
    return traits;
}

}  // namespace threadsift::defects
