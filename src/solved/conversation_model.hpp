// The default model. Its levels each revise the judgement of the one before.
#pragma once

#include <optional>

#include "solved/context_model.hpp"
#include "solved/joint_model.hpp"
#include "solved/post_model.hpp"

namespace threadsift::solved {

struct FitOptions {
    bool second_look = false;  // needs examples that were read with the encoder, and their vectors
    bool joint = false;
    const text::Encoder* teacher = nullptr;
    std::uint64_t seed = 1;
    // Gets the name of each level, and the cases as that level judged them when they were held out.
    std::function<void(std::string_view, std::span<const Case>)> report = [](std::string_view, std::span<const Case>) {
    };
};

class ConversationModel {
public:
    ConversationModel(Examples examples, const FitOptions& options);
    explicit ConversationModel(const Json& saved);
    Json save() const;

    Judgement judge(const Conversation& conversation) const;

private:
    PostModel posts_;
    ContextModel context_;
    std::optional<JointModel> joint_;
};

}  // namespace threadsift::solved
