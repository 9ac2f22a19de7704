#include "solved/examples.hpp"

#include "core/error.hpp"

namespace threadsift::solved {
namespace {

void read_turn_labels(Example& example) {
    const Thread& thread = example.reading->thread;
    const Json& best = member(thread.labels, "best_post");
    const std::string best_id = best.is_string() ? best.get<std::string>() : best.is_null() ? "" : dump(best);
    for (const Turn& turn : example.conversation.turns) {
        const Post& post = thread.posts[turn.post];
        if (turn.post > 0 && !best_id.empty() && post.id == best_id) example.best = example.roles.size();
        example.roles.push_back(labelled_role(thread, post));
    }
}

Example read_example(const store::StoredThread& stored) {
    constexpr int least_solved_usefulness = 4;
    Example example{.reading = std::make_shared<const text::Reading>(stored.thread)};
    example.conversation = read_conversation(*example.reading);
    if (const Json& label = member(stored.thread.labels, "usefulness"); label.is_number()) {
        example.usefulness = label.get<int>();
        example.solved = *example.usefulness >= least_solved_usefulness;
    }
    if (const Json& label = member(stored.thread.labels, "solved"); label.is_boolean())
        example.solved = label.get<bool>();
    read_turn_labels(example);
    return example;
}

}  // namespace

std::optional<Role> labelled_role(const Thread& thread, const Post& post) {
    const Json& label = member(post.labels, "role");
    if (label.is_null()) return {};
    if (label.is_string())
        if (const auto role = parse_role(label.get_ref<const std::string&>())) return role;
    throw Error("post {} of thread {} has the role {}; label it as one of {}", post.id, thread.id, dump(label),
                fmt::format("{}", fmt::join(role_names, ", ")));
}

std::vector<Example> read_examples(std::span<const store::StoredThread> threads) {
    return parallel_map(threads.size(), [&](std::size_t i) { return read_example(threads[i]); });
}

Example with_hidden(const Example& example, Hidden hidden) {
    Example copy{example.reading, read_conversation(*example.reading, hidden)};
    if (hidden != Hidden::replies) copy.solved = example.solved;
    read_turn_labels(copy);
    return copy;
}

}  // namespace threadsift::solved
