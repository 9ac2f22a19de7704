#pragma once

#include <array>
#include <string_view>

#include "ingest/table/layout.hpp"

namespace threadsift::ingest {

struct FieldNames {
    std::string_view field;    // as --map takes it
    std::string_view columns;  // the usual names in lower case with only letters and digits, the surest first
};

// In the order of Field.
inline constexpr std::array<FieldNames, field_count> field_names{{
    {"id", "commentid replyid messageid msgid id postid reviewid ticketid issueid complaintid"},
    {"thread",
     "threadid topicid discussionid conversationid questionid submissionid linkid postid threadurl topicurl thread "
     "topic discussion"},
    {"title",
     "title threadtitle topictitle posttitle subject headline discussiontitle questiontitle reviewtitle threadname "
     "topicname "
     "titel betreff titre titulo título titolo"},
    {"text",
     "text body posttext postbody postcontent selftext content message messagetext messagebody post cooked raw "
     "description "
     "question questiontext questionbody reviewtext review commenttext commentbody comment comments details complaint "
     "feedback preview excerpt snippet summary beitrag nachricht inhalt texte contenu texto mensaje testo"},
    {"time",
     "time createdat createdutc created timestamp datetime postedat posted dateposted postdate posttime postedon "
     "posteddate "
     "datecreated createddate creationdate createdon createdtime publishedat published date commentdate reviewdate "
     "datum fecha data"},
    {"author",
     "author authorname username user postauthor poster postedby createdby member screenname login displayname from "
     "sender commentauthor reviewer customer name userid authorid autor benutzer auteur usuario"},
    {"url", "permalink url threadurl topicurl posturl htmlurl link href"},
    {"source", "source"},
    {"forum", "forum forumname subforum board subreddit category categoryname section channel"},
    {"product", "product productname model device vehicle produkt"},
    {"tags", "tags tag labels keywords linkflairtext flair"},
    {"score", "score likes likecount upvotes votes kudos ups points"},
    {"views", "views viewcount numviews"},
    {"number", "postnumber postno postnum postindex position"},
    {"reply_to", "replyto inreplyto replytoid parentid parent replytopostnumber"},
    {"accepted", "accepted isaccepted acceptedanswer issolution acceptedsolution isanswer"},
    {"staff", "staff isstaff ismoderator isemployee official"},
    {"attachments", "attachments attachmentcount"},
    {"reply", "reply replytext answer answertext answerbody response commenttext commentbody comment"},
    {"reply_author", "replyauthor answerauthor commentauthor"},
    {"reply_time", "replytime replydate answerdate commenttime commentdate"},
}};

}  // namespace threadsift::ingest
