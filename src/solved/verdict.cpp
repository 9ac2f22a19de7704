#include "solved/verdict.hpp"

#include <algorithm>
#include <ranges>

#include "learn/logistic.hpp"
#include "solved/inputs.hpp"
#include "solved/phrasing.hpp"

namespace threadsift::solved {
namespace {

constexpr float solved_without_replies = 0.02F;
constexpr float least_credence = 0.2F;

// These two keep the models' order among the threads that a rule moves.
float held_down(float solved) { return std::min(solved, 0.36F + 0.12F * solved); }
float held_up(float solved) { return std::max(solved, 0.65F + 0.25F * solved); }

// Without names, a plain report of how things stand is taken for the asker's too.
bool seems_askers(const Turn& turn, const TurnJudgement& judgement) {
    const bool reports =
        turn.has(Cue::will_try) || turn.has(Cue::withdrawn) || turn.has(Cue::returned) || says_fixed(turn);
    return is_askers(turn, judgement) ||
           (turn.speaker == Speaker::unknown && reports && is_plain_remark(turn) && !turn.has(Cue::advises));
}

class Reader {
public:
    Reader(const Conversation& conversation, const Judgement& judgement)
        : conversation_(conversation),
          turns_(conversation.turns),
          judgement_(judgement),
          by_asker_(std::from_range, std::views::zip_transform(seems_askers, turns_, judgement.turns)),
          news_(start_of_news(*turns_[0].passage, turns_[0].cues)) {
        const auto is_own = [](const Turn& turn) { return turn.speaker == Speaker::asker; };
        verdict.reason = std::ranges::all_of(turns_, is_own) ? Reason::no_reply : Reason::no_fix;
        verdict.solved = turns_.size() > 1 ? judgement.solved : solved_without_replies;
        verdict.question = judgement.turns[0].roles.of(Role::problem);
        verdict.best = best_turn(judgement);
        for (std::uint32_t i = 0; i < turns_.size(); ++i) follow(i);
        pass_over_bare_confirmation();
        conclude();
        overrule(verdict, verdict.solved);
    }

    Verdict verdict;

private:
    bool by_asker(std::uint32_t i) const { return by_asker_[i]; }

    bool same_person(std::uint32_t one, std::uint32_t other) const {
        if (by_asker(one) && by_asker(other)) return true;
        return turns_[one].first_own.value_or(one) == turns_[other].first_own.value_or(other);
    }

    // "Same here, and that worked. Thanks!"
    bool owner_confirms(std::uint32_t i) const {
        const Turn& turn = turns_[i];
        if (turn.previous_own && verdict.roles[*turn.previous_own] == Role::solution) return false;
        const bool has_problem =
            turn.has(Cue::same) || (turn.has(Cue::thanks) && substance(turn) < least_explanation) ||
            says_any(turn, {"confirm"_hash, "confirmed"_hash, "mine"_hash}) || says_pair(turn, "for"_hash, "me"_hash) ||
            (turn.first_own && verdict.roles[*turn.first_own] == Role::problem);
        return i > 1 && has_problem && says_fixed(turn) && !turn.has(Cue::advises) && !turn.has(Cue::chat) &&
               is_plain_remark(turn);
    }

    bool is_relapse(std::uint32_t i) const {
        const Turn& turn = turns_[i];
        const Link fixed = claim_               ? claim_
                           : verdict.confirming ? verdict.confirming
                           : news_ && !relapse_ ? Link(0)
                                                : Link();
        // "That worked for a day, but it came back."
        const bool takes_back =
            turn.has(Cue::returned) && (turn.has(Cue::fixed) || verdict.roles[i] == Role::good_feedback);
        if (takes_back && by_asker(i) && !says_fixed(turn)) return true;
        if (!fixed || !same_person(*fixed, i) || says_fixed(turn)) return false;
        if (turn.has(Cue::returned)) return true;
        const Role role = verdict.roles[i];
        if (suggested_ > fixed || (fixed != claim_ && fixed != 0U)) return false;
        return (role == Role::bad_feedback && turn.has(Cue::failed)) ||
               (role != Role::solution && says_again(turn) && !turn.has(Cue::thanks) && !turn.has(Cue::hoped) &&
                substance(turn) <= longest_remark);
    }

    void follow(std::uint32_t i) {
        const Turn& turn = turns_[i];
        Role& role = verdict.roles.emplace_back(likeliest_role(judgement_.turns[i].roles));
        if (i == 0) return;
        if (turn.speaker != Speaker::asker && owner_confirms(i)) role = Role::good_feedback;
        if (by_asker(i)) {
            askers_last_ = i;
            const bool is_credible = judgement_.turns[i].roles.of(Role::good_feedback) >= least_credence ||
                                     substance(turn) < least_explanation;
            if (says_fixed(turn) && is_plain_remark(turn) && is_credible && !turn.has(Cue::will_try))
                role = Role::good_feedback;
            if (suggested_ == i - 1 && turn.has(Cue::failed) && !says_fixed(turn) &&
                substance(turn) <= least_explanation)
                role = Role::bad_feedback;
        }
        if (is_relapse(i)) {
            relapse_ = i;
            claim_ = verdict.confirming = std::nullopt;
            if (role != Role::problem) role = Role::bad_feedback;
        } else if (role == Role::good_feedback) {
            if (says_fixed(turn) || turn.has(Cue::withdrawn) || !claim_) verdict.confirming = i;
            if (says_fixed(turn)) claim_ = i;
        } else if (role == Role::solution) {
            suggested_ = i;
        }
    }

    // "Never mind, fixed it."
    bool is_unexplained(std::uint32_t i) const {
        const Turn& turn = turns_[i];
        if (!by_asker(i) || substance(turn) >= least_explanation || asks(turn)) return false;
        const bool unaided = turn.has(Cue::withdrawn) ||
                             says_any(turn, {"myself"_hash, "anyway"_hash, "itself"_hash, "somehow"_hash, "own"_hash});
        if (!says_fixed(turn)) return turn.has(Cue::withdrawn);
        return unaided || !has_advice_before(i);
    }

    // Not counting replies that only ask for details.
    bool has_advice_before(std::uint32_t end) const {
        for (std::uint32_t i = 1; i < end; ++i) {
            const Turn& turn = turns_[i];
            const bool only_asks = (turn.has(Cue::probes) || (turn.has(Cue::guesses) && asks(turn))) &&
                                   !turn.has(Cue::advises) && substance(turn) <= longest_remark;
            if ((verdict.roles[i] == Role::solution && !only_asks) ||
                (verdict.roles[i] == Role::good_feedback && substance(turn) >= least_explanation))
                return true;
        }
        return false;
    }

    // "Thanks, will try."
    bool is_untried(std::uint32_t i) const {
        const Turn& turn = turns_[i];
        const bool will_try = says_any(turn, {"try"_hash, "trying"_hash, "test"_hash, "give"_hash, "know"_hash,
                                              "report"_hash, "check"_hash, "posted"_hash, "crossed"_hash});
        return turn.has(Cue::will_try) && will_try && !turn.has(Cue::fixed) && substance(turn) <= longest_remark &&
               verdict.best < i && !claim_;
    }

    // "That worked for me too" is not the fix, if anybody else has written before it.
    void pass_over_bare_confirmation() {
        const Link best = verdict.best;
        if (!best || verdict.roles[*best] != Role::good_feedback || substance(turns_[*best]) >= least_explanation)
            return;
        float most = -1;
        for (std::uint32_t i = 1; i < *best; ++i) {
            if (same_person(i, *best) || by_asker(i) || judgement_.turns[i].best <= most) continue;
            most = judgement_.turns[i].best;
            verdict.best = i;
        }
    }

    void settle(Reason reason, float solved) {
        verdict.reason = reason;
        verdict.solved = solved;
    }

    void conclude_from_claim(std::uint32_t claim) {
        const Turn& turn = turns_[claim];
        const bool explains = substance(turn) >= least_explanation;
        const bool unaided =
            turn.has(Cue::withdrawn) || !has_advice_before(claim) || (relapse_ && suggested_ < relapse_);
        if (explains && unaided) verdict.best = claim;
        // What is still being discussed afterwards is left to the models.
        const bool stands = askers_last_ <= claim || verdict.roles[*askers_last_] == Role::other;
        if (stands && !asks(turn) && !turn.has(Cue::but)) verdict.solved = held_up(verdict.solved);
    }

    void conclude() {
        if (news_ && substance(turns_[0], *news_) >= least_explanation && !relapse_ && !claim_)
            return settle(Reason::edited, held_up(verdict.solved));
        if (relapse_ && !verdict.confirming && (verdict.best <= relapse_ || suggested_ < relapse_))
            return settle(Reason::came_back, held_down(verdict.solved));
        const bool tagged = !relapse_ && (news_ || is_tagged_solved(conversation_.reading->title));
        if (tagged && !has_advice_before(turns_.size())) return settle(Reason::unexplained, held_down(verdict.solved));
        if (!verdict.best) return;
        if (askers_last_ && claim_ <= askers_last_ && is_unexplained(*askers_last_) &&
            !has_explained_before(*askers_last_)) {
            verdict.confirming.reset();
            return settle(Reason::unexplained, held_down(verdict.solved));
        }
        if (tagged) verdict.solved = held_up(verdict.solved);
        if (claim_) return conclude_from_claim(*claim_);
        if (askers_last_ && !tagged && is_untried(*askers_last_)) {
            if (verdict.roles[*askers_last_] == Role::good_feedback) verdict.roles[*askers_last_] = Role::other;
            settle(Reason::untried, held_down(verdict.solved));
        }
    }

    bool has_explained_before(std::uint32_t end) const {
        return std::ranges::contains(std::span(verdict.roles).first(end), Role::good_feedback) &&
               has_advice_before(end);
    }

    const Conversation& conversation_;
    const std::vector<Turn>& turns_;
    const Judgement& judgement_;
    const std::vector<bool> by_asker_;  // worked out once, since one long post may be compared with every reply
    const std::optional<std::uint32_t> news_;
    // The latest turn of each kind.
    Link suggested_;
    Link claim_;  // that it is fixed, unless that was taken back
    Link relapse_;
    Link askers_last_;
};

}  // namespace

Role likeliest_role(const RoleShares& shares) {
    RoleShares weighted{{1, 1, 1.15F, 1.25F, 1}};
    for (std::size_t role = 0; role < role_count; ++role) weighted[role] *= shares[role];
    return static_cast<Role>(learn::argmax(weighted));
}

Verdict decide(const Conversation& conversation, const Judgement& judgement) {
    return Reader(conversation, judgement).verdict;
}

void overrule(Verdict& verdict, float solved) {
    verdict.solved = solved;
    const bool was_solved = verdict.reason <= Reason::answered;
    if (solved < decision_threshold) {
        verdict.confirming.reset();
        if (was_solved) verdict.reason = verdict.best ? Reason::no_fix : Reason::no_reply;
    } else if (!was_solved) {
        if (verdict.confirming < verdict.best) verdict.confirming.reset();
        verdict.reason = !verdict.confirming                  ? Reason::answered
                         : verdict.confirming == verdict.best ? Reason::own_fix
                                                              : Reason::confirmed;
    }
    const bool is_open = verdict.reason == Reason::no_fix || verdict.reason == Reason::no_reply;
    if (is_open && verdict.question < decision_threshold) verdict.reason = Reason::no_question;
}

}  // namespace threadsift::solved
