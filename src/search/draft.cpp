#include "search/draft.hpp"

#include <algorithm>
#include <cmath>

#include "search/dense.hpp"
#include "search/terms.hpp"

namespace threadsift::search {
namespace {

constexpr std::size_t stand_in_title_terms = 12;
constexpr std::size_t max_title_bytes = 200;

void read_text(const Thread& thread, Draft& draft) {
    draft.parts.reserve(thread.posts.size() + thread.tags.size() + 2);
    draft.parts.push_back({Field::title, thread.title, {}});
    if (!is_placeholder(thread.title)) draft.parts[0].terms = terms_of(thread.title);
    for (const Post& post : thread.posts) {
        text::Passage passage = text::read_words(post.text);
        draft.document.attachments += static_cast<float>(
            post.attachments.value_or(0) + std::ranges::count_if(passage.asides, [](const text::Aside& aside) {
                return aside.type != text::Aside::Type::quote;
            }));
        draft.parts.push_back(
            {draft.parts.size() == 1 ? Field::opening : Field::replies, post.text, terms_of(std::move(passage))});
    }
    Draft::Part& title = draft.parts[0];
    Draft::Part& opening = draft.parts[1];
    if (title.terms.empty()) {
        const auto end = opening.terms.begin() + std::min(opening.terms.size(), stand_in_title_terms);
        title = {Field::title, opening.text, {opening.terms.begin(), end}};
        opening.terms.erase(opening.terms.begin(), end);
    }
    draft.title = folded_title(title.text, title.terms);
    draft.parts.push_back({Field::opening, thread.product, terms_of(thread.product)});
    for (const std::string& tag : thread.tags) draft.parts.push_back({Field::opening, tag, terms_of(tag)});
}

void read_posts(const Thread& thread, Draft& draft) {
    const auto parents = reply_parents(thread);
    std::vector<Seconds> times;
    std::vector<Hash> members;
    draft.document.best_score = unknown;
    for (std::size_t i = 0; i < thread.posts.size(); ++i) {
        const Post& post = thread.posts[i];
        const auto time = parse_time(post.time);
        const Hash member = member_id(thread, post);
        draft.posts.push_back({member, time ? static_cast<std::int32_t>(*time / seconds_per_day) : PostRecord::no_day,
                               static_cast<std::uint32_t>(parents[i].value_or(0))});
        if (time) times.push_back(*time);
        members.push_back(member == 0 ? i : member);  // each unknown person is another one
        if (i > 0 && post.score) {
            draft.document.best_score = std::fmax(draft.document.best_score, static_cast<float>(*post.score));
        }
    }
    std::ranges::sort(members);
    draft.document.participants = static_cast<float>(std::ranges::unique(members).begin() - members.begin());
    if (!times.empty())
        draft.document.hours = static_cast<float>(std::ranges::max(times) - std::ranges::min(times)) / 3600;
}

}  // namespace

Draft draft_of(const store::StoredThread& stored) {
    const Thread& thread = stored.thread;
    Draft draft;
    read_text(thread, draft);
    read_posts(thread, draft);

    Document& document = draft.document;
    document.key = stored.key;
    document.forum = static_cast<std::uint32_t>(hash_word(thread.forum));
    document.log_views = thread.views ? std::log1p(std::max(0.F, static_cast<float>(*thread.views))) : unknown;
    document.best_post = Document::no_post;
    if (const auto& analysis = stored.analysis) {
        document.best_post = analysis->outcome.best_post.value_or(Document::no_post);
        document.answers = static_cast<float>(std::ranges::count(analysis->outcome.roles, Role::solution));
        document.solved = static_cast<float>(analysis->outcome.solved);
        document.question = static_cast<float>(analysis->outcome.question);
        document.defect = static_cast<float>(analysis->defects.defect);
    }
    document.vector_scale = quantize(stored.vector, draft.vector);
    return draft;
}

std::string folded_title(std::string_view text, std::span<const text::Token> terms) {
    std::string title;
    for (const text::Token& token : terms) {
        if (!title.empty()) title += ' ';
        title += text::fold(token.in(text));
        if (title.size() >= max_title_bytes) return title.substr(0, max_title_bytes);
    }
    return title;
}

}  // namespace threadsift::search
