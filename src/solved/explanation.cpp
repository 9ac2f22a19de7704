#include "solved/explanation.hpp"

#include <algorithm>

#include "core/analysis_json.hpp"
#include "solved/conversation.hpp"
#include "solved/reason.hpp"

namespace threadsift::solved {
namespace {

constexpr std::size_t most_terms = 6;

std::vector<Cue> cues_behind(Reason reason) {
    switch (reason) {
        case Reason::marked:
        case Reason::confirmed:
        case Reason::own_fix:
            return {Cue::fixed, Cue::cause, Cue::understood, Cue::praise};
        case Reason::edited:
            return {Cue::edit, Cue::fixed};
        case Reason::answered:
            return {Cue::advises, Cue::explains, Cue::cause};
        case Reason::untried:
            return {Cue::will_try};
        case Reason::unexplained:
            return {Cue::withdrawn, Cue::fixed};
        case Reason::came_back:
        case Reason::no_fix:
            return {Cue::returned, Cue::failed};
        default:
            return {};
    }
}

bool can_decide(const Turn& turn, const SolvedAnalysis& analysis, Reason reason) {
    if (reason == Reason::edited) return turn.post == 0;
    if (reason == Reason::answered) return turn.post == analysis.best_post;
    if (reason < Reason::answered) return turn.post == analysis.confirming_post;
    return turn.post > 0 && analysis.roles.at(turn.post) != Role::solution;
}

Json excerpt_of(const Thread& thread, const Turn& turn, std::uint32_t first, std::uint32_t last) {
    const std::uint32_t begin = turn.passage->tokens[first].begin;
    const std::uint32_t end = turn.passage->tokens[last - 1].end;
    return export_excerpt(thread, {static_cast<std::int32_t>(turn.post), begin, end,
                                   std::string(turn.passage->text.substr(begin, end - begin))});
}

}  // namespace

std::vector<std::optional<std::uint32_t>> answered_posts(const text::Reading& reading) {
    const std::vector<Turn> turns = read_conversation(reading).turns;
    std::vector<std::optional<std::uint32_t>> answered(turns.size());
    for (const Turn& turn : turns)
        if (turn.parent_is_stated) answered[turn.post] = turns[*turn.parent].post;
    return answered;
}

Json explain(const text::Reading& reading, const SolvedAnalysis& analysis) {
    const Reason reason = reason_of(analysis);
    const std::vector<Cue> wanted = cues_behind(reason);
    const Conversation conversation = read_conversation(reading);
    Json sentences = Json::array();
    Json terms = Json::array();
    for (auto turn = conversation.turns.rbegin(); turn != conversation.turns.rend() && terms.empty(); ++turn) {
        if (!can_decide(*turn, analysis, reason)) continue;
        for (const CueMatch& match : turn->cues) {
            if (!std::ranges::contains(wanted, match.cue) || terms.size() == most_terms) continue;
            terms.push_back(excerpt_of(reading.thread, *turn, match.first, match.last));
            const auto around =
                std::ranges::upper_bound(turn->passage->sentences, match.first, {}, &text::Sentence::last);
            Json sentence = excerpt_of(reading.thread, *turn, around->first, around->last);
            if (sentences.empty() || sentences.back() != sentence) sentences.push_back(std::move(sentence));
        }
    }
    return {{"decision", "solved"}, {"value", name_of(reason)}, {"sentences", sentences}, {"terms", terms}};
}

}  // namespace threadsift::solved
