/* The web board as the host sees it: a chat in which each identity that is signed in has a direct
 * place. What the bot says there goes into the answer to the command, or else to that identity's
 * open pages. It is never kept for a page that is closed. */
#pragma once

#include "web/site.h"

#define PAGE_ACCOUNT "web"

typedef struct {
    /* Gets each message that is no answer to a command. */
    void (*tell)(Web *web, const char *identity, json_object *message);
    /* The host is freeing the chat. */
    void (*close)(Web *web);
} PageChatOps;

/* Attaches itself to the host. */
PageChat *page_chat_open(Web *web, const PageChatOps *ops);

/* The visitor's place, which has been saved with the language of their browser. To be freed. */
Place *page_chat_place(const Visit *visit);

/* Hands the host a command. Until page_chat_take_answers(), the messages that are committed for the
 * session's place are kept. */
IntakeVerdict page_chat_command(PageChat *chat, const Session *session, const char *text);
/* An array of those messages. */
json_object *page_chat_take_answers(PageChat *chat);
