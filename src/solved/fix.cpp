#include "solved/fix.hpp"

#include <algorithm>

#include "core/strings.hpp"
#include "solved/phrasing.hpp"
#include "solved/reason.hpp"

namespace threadsift::solved {
namespace {

constexpr std::size_t bytes_read = 20'000;

float worth_of(Cue cue) {
    switch (cue) {
        case Cue::cause:
        case Cue::acted:
        case Cue::advises:
            return 1.5F;
        case Cue::fixed:
        case Cue::explains:
            return 0.7F;
        case Cue::probes:
        case Cue::asks:
        case Cue::chat:
        case Cue::thanks:
        case Cue::will_try:
        case Cue::failed:
            return -1;
        default:
            return 0;
    }
}

// Above 0 for a sentence that is worth showing. `subject` holds the words of the title and of the confirmation.
std::vector<float> worth_of_sentences(const text::Passage& passage, const Topic& subject, std::uint32_t from) {
    constexpr float full_sentence = 6;  // content words
    constexpr float fading = 0.05F;     // answers tend to come first
    const std::vector<CueMatch> cues = find_cues(passage);
    auto cue = cues.begin();
    std::vector<float> worths;
    for (const text::Sentence sentence : passage.sentences) {
        const Topic topic = topic_of(passage.tokens_of(sentence));
        float worth = std::min(static_cast<float>(topic.count()) / full_sentence, 1.0F) - 0.1F;
        worth += 0.3F * std::min(static_cast<float>((topic & subject).count()), 3.0F);
        float cue_worth = 0;
        for (; cue != cues.end() && cue->first < sentence.last; ++cue) cue_worth += worth_of(cue->cue);
        worth += std::min(cue_worth, 2.0F) - (is_question(passage, sentence) ? 0.5F : 0);
        worths.push_back(sentence.last <= from ? -10 : worth / (1 + fading * static_cast<float>(worths.size())));
    }
    return worths;
}

// From a sentence to the next one, so with the code or link that it ends in, but without a quote.
std::string reach_of(const text::Passage& passage, std::size_t sentence) {
    const std::uint32_t begin = passage.tokens[passage.sentences[sentence].first].begin;
    const std::uint32_t last = passage.sentences[sentence].last;
    const std::size_t end = last < passage.tokens.size() ? passage.tokens[last].begin : passage.text.size();
    const auto quote = std::ranges::find_if(passage.asides, [&](const text::Aside& aside) {
        return aside.type == text::Aside::Type::quote && aside.begin > begin && aside.begin < end;
    });
    if (quote == passage.asides.end()) return std::string(passage.text.substr(begin, end - begin));
    return std::string(passage.text.substr(begin, quote->begin - begin)) + ' ';
}

// The run of sentences that is worth most and fits. The first may be too long, and is then cut.
std::string best_run(const text::Passage& passage, std::span<const float> worths, std::size_t most_bytes) {
    std::string best;
    float most_worth = std::numeric_limits<float>::lowest();
    for (std::size_t first = 0; first < worths.size(); ++first) {
        std::string run;
        float worth = 0;
        for (std::size_t last = first; last < worths.size() && run.size() < most_bytes; ++last) {
            const bool is_announced = trim(run).ends_with(':');
            run += reach_of(passage, last);
            if (last > first && run.size() > most_bytes && !is_announced) break;
            worth += is_announced ? std::max(worths[last], 0.01F) : worths[last];
            if (worth <= most_worth) continue;
            most_worth = worth;
            best = run;
        }
    }
    return shorten(best, most_bytes);
}

text::Passage read_start(std::string_view text) { return text::read_passage(utf8_prefix(text, bytes_read)); }

}  // namespace

std::optional<Fix> find_fix(const Thread& thread, const SolvedAnalysis& analysis, std::size_t most_bytes) {
    const std::optional<std::uint32_t> post = reason_of(analysis) == Reason::edited ? 0 : analysis.best_post;
    if (analysis.solved < decision_threshold || !post || *post >= thread.posts.size()) return {};
    Topic subject = topic_of(read_start(thread.title).tokens);
    if (const auto confirming = analysis.confirming_post;
        confirming && confirming != post && *confirming < thread.posts.size())
        subject |= topic_of(read_start(thread.posts[*confirming].text).tokens);
    const text::Passage passage = read_start(thread.posts[*post].text);
    if (passage.sentences.empty())
        return Fix{*post, is_placeholder(passage.text) ? "" : shorten(passage.text, most_bytes)};
    const std::uint32_t from = *post == 0 ? start_of_news(passage, find_cues(passage)).value_or(0) : 0;
    return Fix{*post, best_run(passage, worth_of_sentences(passage, subject, from), most_bytes)};
}

Json fix_json(const Thread& thread, const SolvedAnalysis& analysis) {
    const std::optional<Fix> fix = find_fix(thread, analysis);
    if (!fix) return {};
    const Post& post = thread.posts[fix->post];
    return {{"post", post.id}, {"author", or_null(post.author)}, {"text", fix->text}};
}

}  // namespace threadsift::solved
