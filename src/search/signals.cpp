#include "search/signals.hpp"

#include <cmath>

#include "search/likeness.hpp"
#include "search/wording.hpp"

namespace threadsift::search {
namespace {

struct Evidence {
    const Index& index;
    const Query& query;
    DocumentId id;
    const Document& thread;
    const Lengths& lengths;
    const PaperSignals& paper;
    const Wording& wording;
    const Likeness& likeness;
};

enum class Scale { absolute, share_of_best, gap_to_best };

struct Definition {
    Signal signal;
    float (*value)(const Evidence&);
    Scale scale = Scale::absolute;
};

float match_of(const Wording& wording) {
    return 0.35F * wording.title + 0.15F * wording.opening + 0.5F * wording.whole;
}

// The replies that are not the asker's own.
float helpers_replies(const Evidence& e) {
    const Mapped<PostRecord> posts = e.index.posts(e.id);
    return static_cast<float>(std::ranges::count_if(posts | std::views::drop(1), [&](const PostRecord& post) {
        return post.member == 0 || post.member != posts.front().member;
    }));
}

float best_helpers_fixes(const Evidence& e) {
    const Mapped<PostRecord> posts = e.index.posts(e.id);
    const Member* member =
        e.thread.best_post < posts.size() ? find_member(e.index.members(), posts[e.thread.best_post].member) : nullptr;
    return member ? std::log1p(member->fixes) : 0;
}

float relative_views(const Evidence& e) {
    return e.thread.log_views - static_cast<float>(e.index.totals().log_views / e.index.totals().viewed_threads);
}

// Near 1 for a forum of which only the titles are known. With so little text to go on, its readers' choices tell more.
float bareness(const Evidence& e) {
    const Lengths mean = e.index.mean_lengths();
    return std::pow(mean.title / mean.whole, 2.F);
}

// A whole question leans less on the letters of its first line, and more on its sense.
bool has_body(const Evidence& e) {
    return std::ranges::any_of(e.query.keywords, [](const Keyword& keyword) { return keyword.emphasis < 1; });
}

constexpr std::string_view in_title = "the query's words in the title";
constexpr std::string_view in_opening = "the query's words in the opening post";
constexpr std::string_view in_thread = "the query's words in the whole thread";
constexpr std::string_view in_order = "phrases, and words close together";
constexpr std::string_view like_best = "likeness to the other best matches";
constexpr std::string_view in_meaning = "closeness in meaning";
constexpr std::string_view answered = "how well it was answered";
constexpr std::string_view credible = "the helpers' standing";
constexpr std::string_view popular = "views and votes";
constexpr std::string_view of_thread = "the kind and length of the thread";
constexpr std::string_view of_query = "the kind of query";

using E = const Evidence&;
using enum Scale;

// The paper's osim and lsim are restated by `whole` and `likelihood`. As they stand, they fall with every reply, and
// put a question that nobody answered above the same one solved.
// clang-format off
const std::vector<Definition> definitions{
    {{"match", in_thread, 1}, [](E e) { return match_of(e.wording); }},
    {{"match_of_best", in_thread, 1}, [](E e) { return match_of(e.wording); }, share_of_best},
    {{"whole", in_thread, 1}, [](E e) { return e.wording.whole; }},
    {{"whole_cover", in_thread, 1}, [](E e) { return e.wording.whole_cover; }},
    {{"replies", in_thread, 1}, [](E e) { return e.wording.replies; }},
    {{"title", in_title, 1}, [](E e) { return e.wording.title; }},
    {{"title_cover", in_title, 1}, [](E e) { return e.wording.title_cover; }},
    {{"title_focus", in_title, 1}, [](E e) { return e.wording.title_focus; }},
    {{"title_letters", in_title, 1}, [](E e) { return e.wording.title_letters; }},
    {{"lone_title_letters", in_title, 1}, [](E e) { return has_body(e) ? 0 : e.wording.title_letters; }, gap_to_best},
    {{"title_grammar", in_title, 1}, [](E e) { return e.wording.title_grammar; }},
    {{"opening", in_opening, 1}, [](E e) { return e.wording.opening; }},
    {{"likelihood_of_best", in_opening, 1}, [](E e) { return e.wording.likelihood; }, share_of_best},
    {{"lead_cover", in_opening, 1}, [](E e) { return e.wording.lead_cover; }},
    {{"head_cover", in_opening, 1}, [](E e) { return e.wording.head_cover; }},
    {{"plain_cover", in_opening, 1}, [](E e) { return e.wording.plain_cover; }},
    {{"numeric_cover", in_opening, 0}, [](E e) { return e.wording.numeric_cover; }},
    {{"worst_miss", in_opening, -1}, [](E e) { return e.wording.worst_miss; }},
    {{"words", in_opening, 1}, [](E e) { return e.likeness.words; }},
    {{"words_of_best", in_opening, 1}, [](E e) { return e.likeness.words; }, share_of_best},
    {{"title_phrases", in_order, 1}, [](E e) { return e.wording.title_phrases; }},
    {{"head_phrases", in_order, 1}, [](E e) { return e.wording.head_phrases; }},
    {{"nearness", in_order, 1}, [](E e) { return e.wording.nearness; }},
    {{"words_to_best", like_best, 1}, [](E e) { return e.likeness.words_to_best; }},
    {{"title_to_best", like_best, 1}, [](E e) { return e.likeness.title_to_best; }},
    {{"meaning_to_best", like_best, 1}, [](E e) { return e.likeness.meaning_to_best; }},
    {{"gist", in_meaning, 1}, [](E e) { return e.likeness.gist; }, gap_to_best},
    {{"body_gist", in_meaning, 1}, [](E e) { return has_body(e) ? e.likeness.gist : 0; }, gap_to_best},
    {{"kin_cover", in_meaning, 1}, [](E e) { return e.likeness.kin_cover; }, gap_to_best},
    {{"meaning", in_meaning, 1}, [](E e) { return e.likeness.meaning; }},
    {{"meaning_gap", in_meaning, 1}, [](E e) { return e.likeness.meaning; }, gap_to_best},
    {{"meaning_in_contrast", in_meaning, 1}, [](E e) { return e.likeness.meaning_in_contrast; }},
    {{"solved", answered, 1}, [](E e) { return e.thread.solved; }},
    {{"has_reply", answered, 1}, [](E e) { return std::min(1.F, helpers_replies(e)); }},
    {{"helpers_replies", answered, 0}, [](E e) { return std::log1p(helpers_replies(e)); }},
    {{"answers", answered, 1}, [](E e) { return std::log1p(e.thread.answers); }},
    {{"reply_length", answered, 0}, [](E e) { return std::log1p(e.lengths.whole - e.lengths.title - e.lengths.opening); }},
    {{"participants", answered, 0}, [](E e) { return std::log(e.thread.participants); }},
    {{"helpers_fixes", credible, 1}, best_helpers_fixes, share_of_best},
    {{"generosity", credible, 0}, [](E e) { return std::sqrt(e.paper[waod]); }, share_of_best},
    {{"membership", credible, 0}, [](E e) { return std::sqrt(e.paper[wady]); }, share_of_best},
    {{"views", popular, 1}, relative_views},
    {{"votes", popular, 1}, [](E e) { return std::asinh(e.thread.best_score); }},
    {{"bare_views", popular, 1}, [](E e) { return bareness(e) * relative_views(e); }},
    {{"bare_votes", popular, 1}, [](E e) { return bareness(e) * std::asinh(e.thread.best_score); }},
    {{"question", of_thread, 0}, [](E e) { return e.thread.question; }},
    {{"both_defects", of_thread, 1}, [](E e) { return e.likeness.both_defects; }},
    {{"title_length", of_thread, 0}, [](E e) { return std::log1p(e.lengths.title); }},
    {{"opening_length", of_thread, 0}, [](E e) { return std::log1p(e.lengths.opening); }},
    {{"attachments", of_thread, 0}, [](E e) { return std::log1p(std::max(0.F, e.thread.attachments)); }},
    {{"duration", of_thread, 0}, [](E e) { return std::log1p(e.thread.hours); }},
    {{"keywords", of_query, 0}, [](E e) { return std::log1p(static_cast<float>(e.query.keywords.size())); }},
};
// clang-format on

void rescale(std::vector<SignalRow>& rows, std::size_t column, Scale scale) {
    if (scale == absolute) return;
    float best = unknown;
    for (const SignalRow& row : rows) best = std::fmax(best, row[column]);
    for (SignalRow& row : rows) {
        if (scale == gap_to_best) row[column] -= best;
        if (scale == share_of_best && best > 0) row[column] /= best;
    }
}

// No thread repeats all that the body of a question mentions, so such a query is allowed to match less: down to half.
float allowance_for(const Query& query) {
    float body = 0;
    float total = std::numeric_limits<float>::min();
    for (const Keyword& keyword : query.keywords) {
        total += keyword.topical_weight();
        if (keyword.emphasis < 1) body += keyword.topical_weight();
    }
    return 1 + body / total;
}

float closeness_of(const Wording& wording, const Likeness& likeness, float allowance) {
    const float words =
        allowance * (likeness.words + wording.head_cover + wording.title_cover * wording.title_focus) / 3;
    return std::clamp(std::isnan(likeness.meaning) ? words : (words + likeness.meaning) / 2, 0.F, 1.F);
}

}  // namespace

std::span<const Signal> all_signals() {
    static const std::vector<Signal> signals = [] {
        std::vector<Signal> all;
        all.reserve(paper_signal_names.size() + definitions.size());
        for (const std::string_view name : paper_signal_names) all.push_back({name, name, 0});
        for (const Definition& definition : definitions) all.push_back(definition.signal);
        return all;
    }();
    return signals;
}

bool has_meaning(const SignalRow& row) {
    static const auto column = std::ranges::find(all_signals(), "meaning", &Signal::name) - all_signals().begin();
    return !std::isnan(row[column]);
}

Measured measure(const Index& index, const Query& query, std::span<const DocumentId> candidates, Network network) {
    const std::vector<PaperSignals> paper = paper_signals(index, query, candidates, network);
    const std::vector<Wording> wordings = match_wording(index, query, candidates);
    const std::vector<float> match(std::from_range, wordings | std::views::transform(match_of));
    const std::vector<Likeness> likenesses = measure_likeness(index, query, candidates, match);

    const float allowance = allowance_for(query);
    Measured measured;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const DocumentId id = candidates[i];
        const Evidence evidence{index,    query,       id,           index.document(id), index.lengths(id),
                                paper[i], wordings[i], likenesses[i]};
        SignalRow& row = measured.rows.emplace_back(paper[i].begin(), paper[i].end());
        for (const Definition& definition : definitions) row.push_back(definition.value(evidence));
        measured.closeness.push_back(closeness_of(wordings[i], likenesses[i], allowance));
    }
    for (std::size_t i = 0; i < definitions.size(); ++i) {
        rescale(measured.rows, paper_signal_names.size() + i, definitions[i].scale);
    }
    return measured;
}

}  // namespace threadsift::search
