#include "defects/cues.hpp"

#include <algorithm>

#include "core/resources.hpp"
#include "defects/phrases.hpp"

namespace threadsift::defects {
namespace {

using Tokens = std::span<const text::Token>;

constexpr std::string_view cue_file = "data/defect-cues.txt";

class Words {
public:
    explicit Words(std::string_view list) {
        for (const auto word : list | std::views::split(' ')) words_.insert(hash_word(std::string_view(word)));
    }
    bool has(Hash word) const { return words_.contains(word); }

private:
    ankerl::unordered_dense::set<Hash> words_;
};

const Words harms(
    "flames smoke burning sparks burnt_out explosion swelling shock injury fall near_miss choking fumes "
    "fuel_leak runaway no_brakes detached");
const Words other_events(
    "fails trouble crash freeze reboot cuts_out noise shaking leak hot warning broken smell accident "
    "dropped water wear danger");
const Words faults(
    "dead fails trouble unable no_start no_boot crash freeze reboot data_loss cuts_out weak noise shaking leak hot "
    "warning drain stuck broken link smell");
const Words negators(
    "no not never without didnt doesnt dont isnt wasnt hasnt havent hadnt arent werent nor nothing none "
    "neither zero nobody");
// What may stand between a negator and what it denies: "didn't see any signs of smoke".
const Words fillers(
    "any a an the see seen saw smell notice noticed hear get got getting sign signs of visible obvious real "
    "actual actually really even ever yet other more been be being seem seems appear appears to look "
    "looks feel have had has is was are were one it at all signs trace evidence visibly there");
const Words list_marks(", / or nor");
const Words clause_ends(", ; : but and then because so when until");
const Words doubts(
    "could might may if afraid worried worry worrying risk avoid prevent preventing scared fear chance "
    "chances gonna case potential potentially paranoid nervous whether possibility protect");
const Words question_doubts("can will would going likely possible");
const Words senses("see smell hear feel not barely");
const Words risk_nouns("hazard risk hazards risks safety protection prevention proof");

bool is_denied(Tokens sentence, std::size_t first, std::span<const Cue> earlier) {
    std::size_t at = first;
    while (at > 0 && fillers.has(sentence[at - 1].word)) --at;
    if (at > 0 && negators.has(sentence[at - 1].word)) return true;

    // The rest of a list: "no smoke, sparks or flames". After a comma alone, a new clause is as likely.
    if (earlier.empty() || earlier.back().stance != Stance::denied || earlier.back().last >= at) return false;
    const Tokens between = sentence.subspan(earlier.back().last, at - earlier.back().last);
    const auto is_or = [](const text::Token& token) { return token.word != ","_hash && list_marks.has(token.word); };
    constexpr std::size_t list_reach = 5;
    return between.size() <= 2 && list_marks.has(between.back().word) &&
           std::ranges::any_of(sentence.subspan(at - 1) | std::views::take(list_reach), is_or);
}

bool is_imagined(Tokens sentence, std::size_t first, std::size_t last) {
    if (sentence[first].quoted || (last < sentence.size() && risk_nouns.has(sentence[last].word))) return true;
    constexpr std::size_t reach = 9;
    for (std::size_t at = first; at > 0 && first - at < reach; --at) {
        const Hash word = sentence[at - 1].word;
        if (clause_ends.has(word)) break;
        if (senses.has(sentence[at].word)) continue;  // "I could smell burning" happened
        if (doubts.has(word) || (question_doubts.has(word) && is_question(sentence))) return true;
        if (word == "want"_hash && at > 1 && negators.has(sentence[at - 2].word)) return true;
    }
    return false;
}

}  // namespace

bool is_harm(Hash idea) { return harms.has(idea); }

bool tells_of_fault(const Cue& cue) {
    return cue.stance == Stance::stated && (is_harm(cue.idea) || faults.has(cue.idea));
}

bool is_question(Tokens sentence) { return !sentence.empty() && sentence.back().word == "?"_hash; }

Hash cue_stamp() { return hash_bytes(*find_resource(cue_file)); }

std::vector<Cue> find_cues(Tokens sentence) {
    static const PhraseBook book(*find_resource(cue_file), cue_file);
    static const std::vector<Hash> ideas(std::from_range, book.names() | std::views::transform(hash_word));

    std::vector<Cue> cues;
    for (const auto [name, first, last] : book.find(sentence)) {
        const Hash idea = ideas[name];
        const bool harm = is_harm(idea);
        Stance stance = Stance::stated;
        if ((harm || other_events.has(idea)) && is_denied(sentence, first, cues)) {
            stance = Stance::denied;
        } else if (harm && is_imagined(sentence, first, last)) {
            stance = Stance::imagined;
        }
        cues.push_back({idea, stance, first, last});
    }
    return cues;
}

}  // namespace threadsift::defects
